package limit

import (
	"context"
	"sync"
	"time"
)

const (
	// turnWait is how long a caller waits for a turn before they are refused.
	turnWait = 20 * time.Second
	// longestTurn lets the next caller start beside work that hangs.
	longestTurn = time.Second
	// freeWork is what an ordinary request takes, which only Requests limits.
	freeWork = 2 * time.Millisecond
)

// TakeTurn waits until a caller may start work whose cost is known only afterwards.
// The callers of one account work one at a time, and the time until done counts
// against Work. An account that has overspent is slowed, rather than refused.
func (l *Limits) TakeTurn(ctx context.Context, who Who) (done func(), err error) {
	if l.off {
		return func() {}, nil
	}
	l.mu.Lock()
	now := time.Now()
	own, payer := l.accountsOf(who, now)
	f := Work.shared
	if own != nil && own.bucket(Work, Work.own).TokensAt(now) > 0 && len(own.lane) == 0 {
		payer, f = own, Work.own
	}
	if payer.lane == nil {
		payer.lane = make(chan struct{}, 1)
	}
	lane, bucket := payer.lane, payer.bucket(Work, f)
	l.mu.Unlock()

	ctx, cancel := context.WithTimeout(ctx, turnWait)
	defer cancel()
	select {
	case lane <- struct{}{}:
	case <-ctx.Done():
		return nil, ErrTooFast
	}
	leave := sync.OnceFunc(func() { <-lane })
	if bucket.WaitN(ctx, 0) != nil {
		leave()
		return nil, ErrTooFast
	}
	began, overdue := time.Now(), time.AfterFunc(longestTurn, leave)
	return sync.OnceFunc(func() {
		overdue.Stop()
		spent := max(min(time.Since(began), longestTurn)-freeWork, 0)
		bucket.ReserveN(time.Now(), int(spent.Milliseconds()))
		l.restAfter(who, spent)
		leave()
	}), nil
}
