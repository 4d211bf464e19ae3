package limit

import (
	"net/netip"
	"time"
)

const (
	// rushSpacing is the time between hurried requests, while several addresses make them.
	rushSpacing = 10 * time.Millisecond
	// longestHold is too short for a person to mind.
	longestHold = 100 * time.Millisecond
	// rushMemory is how long an address counts as hurrying after such a request.
	rushMemory = time.Second
	// refusalPause slows a loop that takes no notice of being refused.
	refusalPause = 50 * time.Millisecond
)

// rush is the line in which requests past the pace of leisure wait. One address
// in a hurry is left to its own budget. Several could together take every core,
// each within its budget, and moves would wait behind them.
type rush struct {
	last      netip.Addr
	lastSeen  time.Time
	contested time.Time // when two addresses were last in it
	free      time.Time // the next place
}

func (r *rush) isContested(now time.Time) bool { return now.Sub(r.contested) < rushMemory }

// join returns how long a request has to wait.
func (r *rush) join(from netip.Addr, now time.Time) time.Duration {
	if from != r.last && now.Sub(r.lastSeen) < rushMemory {
		r.contested = now
	}
	r.last, r.lastSeen = from, now
	if !r.isContested(now) {
		return 0
	}
	wait := min(max(r.free.Sub(now), 0), longestHold)
	r.free = now.Add(wait + rushSpacing)
	return wait
}

// GiveWay is called before a request is served. It returns at once, unless the
// caller is in a hurry while another address is too.
func (l *Limits) GiveWay(who Who) {
	if l.Allow(who, leisure) == nil {
		return
	}
	l.mu.Lock()
	wait := l.rush.join(who.Network(), time.Now())
	l.mu.Unlock()
	time.Sleep(wait)
}

// PauseRefused is called before a refusal for a limit is sent. It returns at
// once, unless the caller has been refused very often.
func (l *Limits) PauseRefused(who Who) {
	if l.Allow(who, refusals) != nil {
		time.Sleep(refusalPause)
	}
}
