package clock

import "time"

// Pause is a short wait that a clock which is set back cannot lengthen. The zero Pause is over.
type Pause struct{ from, until time.Time }

// PauseFor returns a pause that begins now.
func PauseFor(now time.Time, length time.Duration) Pause { return Pause{now, now.Add(length)} }

// Lasts reports whether the pause is still on. A reading that was taken shortly
// before it began counts as within it.
func (p Pause) Lasts(now time.Time) bool {
	const longestCall = 5 * time.Second
	return now.Before(p.until) && p.from.Sub(now) < longestCall
}

// End returns when the pause is over, which is zero for the zero Pause.
func (p Pause) End() time.Time { return p.until }
