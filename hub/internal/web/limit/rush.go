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
	// A turn of longWork leaves megabytes to the collector, which slows every game while it runs.
	longWork = 10 * time.Millisecond
	longRest = 2 * time.Second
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

// hurry notes that an address is in a hurry, and reports whether others are too.
func (r *rush) hurry(from netip.Addr, now time.Time) bool {
	if from != r.last && now.Sub(r.lastSeen) < rushMemory {
		r.contested = now
	}
	r.last, r.lastSeen = from, now
	return now.Sub(r.contested) < rushMemory
}

// join returns how long a request has to wait.
func (r *rush) join(from netip.Addr, now time.Time) time.Duration {
	if !r.hurry(from, now) {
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

// restAfter counts a turn against lightWork. Past that, in a rush, the account rests:
// for long enough to keep to the steady rate of Work, or for longRest after longWork.
func (l *Limits) restAfter(who Who, spent time.Duration) {
	// One turn alone is no hurry, however long it is.
	if l.AllowN(who, lightWork, min(int(spent.Milliseconds()), lightWork.shared.burst)) == nil {
		return
	}
	rest := spent * time.Duration(1000/Work.shared.perSecond)
	if spent >= longWork {
		rest = longRest
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); l.rush.hurry(who.Network(), now) {
		if a := l.accountOf(who, now); a.rests.Before(now.Add(rest)) {
			a.rests = now.Add(rest)
		}
	}
}

// AwaitRest is called before a request's first turn. All who share a resting account
// wait side by side, so a crowd at one address is held no longer than one caller.
func (l *Limits) AwaitRest(who Who) {
	l.mu.Lock()
	until := l.accountOf(who, time.Now()).rests
	l.mu.Unlock()
	time.Sleep(time.Until(until))
}

// PauseRefused is called before a refusal for a limit is sent. It returns at
// once, unless the caller has been refused very often.
func (l *Limits) PauseRefused(who Who) {
	if l.Allow(who, refusals) != nil {
		time.Sleep(refusalPause)
	}
}
