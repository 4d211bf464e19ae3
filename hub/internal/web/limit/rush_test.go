package limit

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// loopFor has so many addresses each repeat a request for ten seconds, and returns how many were made.
func loopFor(addresses int, request func(Who)) (wait func() int64) {
	var made atomic.Int64
	var loops sync.WaitGroup
	for i := range addresses {
		who := Who{Addr: netip.AddrFrom4([4]byte{198, 51, 100, byte(i)})}
		loops.Go(func() {
			for began := time.Now(); time.Since(began) < 10*time.Second; made.Add(1) {
				request(who)
			}
		})
	}
	return func() int64 {
		loops.Wait()
		return made.Load()
	}
}

func cheapRequest(l *Limits) func(Who) {
	return func(who Who) {
		l.GiveWay(who)
		time.Sleep(time.Millisecond)
	}
}

func timeOf(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

func TestLoopsAtSeveralAddressesShareOnePace(t *testing.T) {
	for name, test := range map[string]struct {
		off         bool
		addresses   int
		least, most int64
	}{
		"one address":     {false, 1, 10_000, 10_000},
		"eight addresses": {false, 8, 1000, 2400},
		"with limits off": {true, 8, 80_000, 80_000},
	} {
		synctest.Test(t, func(t *testing.T) {
			if made := loopFor(test.addresses, cheapRequest(New(test.off)))(); made < test.least || made > test.most {
				t.Errorf("%s: %d requests were served", name, made)
			}
		})
	}
}

func TestARushHoldsNoVisitorAndNobodyForLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		wait := loopFor(100, cheapRequest(l))
		time.Sleep(time.Second)
		for range 20 {
			if held := timeOf(func() { l.GiveWay(elsewhere) }); held != 0 {
				t.Fatalf("a visitor was held for %s", held)
			}
		}
		drain(l, elsewhere, leisure)
		if held := timeOf(func() { l.GiveWay(elsewhere) }); held == 0 || held > longestHold {
			t.Errorf("a caller in a hurry was held for %s", held)
		}
		wait()
		time.Sleep(rushMemory)
		drain(l, elsewhere, leisure)
		if held := timeOf(func() { l.GiveWay(elsewhere) }); held != 0 {
			t.Errorf("after the rush, a caller was held for %s", held)
		}
	})
}

// costlyRequest takes a turn that lasts for some time.
func costlyRequest(t *testing.T, l *Limits, cost time.Duration) func(Who) {
	return func(who Who) {
		l.AwaitRest(who)
		done, err := l.TakeTurn(t.Context(), who)
		if err != nil {
			t.Error(err)
			return
		}
		time.Sleep(cost)
		done()
	}
}

func TestCostlyWorkRestsInARush(t *testing.T) {
	for name, test := range map[string]struct {
		cheapLoops, costlyLoops int
		cost                    time.Duration
		least, most             int64
	}{
		"alone":                        {0, 1, 50 * time.Millisecond, 200, 200},
		"long turns in a rush":         {2, 1, 50 * time.Millisecond, 6, 10},
		"short turns in a rush":        {2, 1, 7 * time.Millisecond, 200, 240},
		"long turns at four addresses": {0, 4, 50 * time.Millisecond, 24, 40},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := New(false)
			defer loopFor(test.cheapLoops, cheapRequest(l))()
			if turns := loopFor(test.costlyLoops, costlyRequest(t, l, test.cost))(); turns < test.least || turns > test.most {
				t.Errorf("%s: %d turns", name, turns)
			}
		})
	}
}

func TestARushLetsAVisitorsFirstTurnsPass(t *testing.T) {
	for cost, turns := range map[time.Duration]int{20 * time.Millisecond: 6, time.Second / 2: 2} {
		synctest.Test(t, func(t *testing.T) {
			l := New(false)
			defer loopFor(2, cheapRequest(l))()
			time.Sleep(time.Second)
			for range turns {
				if took := timeOf(func() { costlyRequest(t, l, cost)(elsewhere) }); took != cost {
					t.Errorf("a turn of %s took %s", cost, took)
				}
			}
		})
	}
}

func TestARushHoldsACrowdAtOneAddressForOneRestAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		defer loopFor(2, cheapRequest(l))()
		const pupils, cost = 150, 25 * time.Millisecond
		var class sync.WaitGroup
		for range pupils {
			time.Sleep(cost)
			class.Go(func() {
				if took := timeOf(func() { costlyRequest(t, l, cost)(elsewhere) }); took > longRest+pupils*cost {
					t.Errorf("a pupil waited for %s", took)
				}
			})
		}
		class.Wait()
	})
}
