package forecast

import "time"

// grain is what a length is rounded to: five minutes, or one if it is short or exact.
func (l Length) grain() time.Duration {
	if l.Exact || l.Most < 20*time.Minute {
		return time.Minute
	}
	return 5 * time.Minute
}

// EndsBy returns the promise as a round time of day. Every time zone is a whole number of quarter hours from UTC.
func (l Length) EndsBy(now time.Time) time.Time {
	return now.Add(l.Most + l.grain() - time.Millisecond).Truncate(l.grain())
}

// LikelyEnd returns the likely end as a round time of day.
func (l Length) LikelyEnd(now time.Time) time.Time {
	if l.Exact {
		return l.EndsBy(now)
	}
	return now.Add(l.Likely).Round(l.grain())
}

// Revise returns the end to show in place of the one on show. That one stays unless it
// has become too early, or much too late, so that a wall doesn't waver.
func (l Length) Revise(shown, now time.Time) time.Time {
	end := l.EndsBy(now)
	if l.Exact {
		return end
	}
	if shown.After(now.Add(l.Most*9/10)) && shown.Sub(end) <= max(2*l.grain(), l.Most/5) {
		return shown
	}
	return end
}
