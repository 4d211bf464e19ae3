package limit

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

var (
	school    = netip.MustParseAddr("192.0.2.1")
	elsewhere = Who{Addr: netip.MustParseAddr("192.0.2.2")}
)

func pupil(n int) Who { return Who{school, guest.ID(fmt.Sprint("guest", n))} }

// drain spends all that a caller can, and returns how much that was.
func drain(l *Limits, who Who, p *Pace) (n int) {
	for l.Allow(who, p) == nil {
		n++
	}
	return n
}

func TestLimitsRefuseOneAddressAndThenRelent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		one, neighbour := Who{Addr: netip.MustParseAddr("2001:db8::1")}, Who{Addr: netip.MustParseAddr("2001:db8::2")}
		if got := drain(l, one, Openings); got != 600 {
			t.Errorf("an address got %d openings", got)
		}
		if l.Allow(neighbour, Openings) == nil || l.Allow(elsewhere, Openings) != nil || l.Allow(one, Requests) != nil {
			t.Error("the limit is not one pace's, for one network")
		}
		time.Sleep(time.Second)
		if err := l.Allow(one, Openings); err != nil {
			t.Error(err)
		}

		release, err := l.Hold(elsewhere, Sockets, socketsPerAddress)
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * addressMemory)
		if _, err := l.Hold(elsewhere, Sockets, 1); refusal.Of(err).Code != refusal.RateLimited || len(l.addresses) != 1 {
			t.Errorf("%v, with %d addresses remembered", err, len(l.addresses))
		}
		release()
		if _, err := l.Hold(elsewhere, Sockets, 1); err != nil {
			t.Error(err)
		}
	})
}

func TestAClassPlaysOnWhileOneOfThemLoopsInEveryWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		for n := range 150 {
			l.Establish(pupil(n))
		}
		if got := drain(l, pupil(0), Requests); got < 3000 {
			t.Errorf("a guest got %d requests, which is less than an address has", got)
		}
		if err := l.Allow(Who{Addr: school}, Requests); err != nil {
			t.Errorf("a guest's loop shut out a newcomer: %v", err)
		}
		token, spent := 1000, 0
		for range 60 {
			time.Sleep(time.Second)
			for range 40 {
				token++
				l.Establish(pupil(token))
				spent += drain(l, pupil(token), Openings)
			}
			drain(l, pupil(0), Requests)
			drain(l, Who{Addr: school}, Requests)
			for n := 1; n < 75; n++ { // the rest are quiet
				if err := l.AllowN(pupil(n), Requests, 5); err != nil {
					t.Fatalf("pupil %d: %v", n, err)
				}
			}
		}
		if err := l.Allow(pupil(149), Openings); err != nil {
			t.Errorf("a quiet pupil lost their reserve: %v", err)
		}
		if most := 2*(600+2*60) + maxReserves*(Openings.own.burst+1); spent > most {
			t.Errorf("%d tokens got %d openings, want at most %d", token-1000, spent, most)
		}
		if l.Establish(pupil(150)); !l.Established(pupil(150)) {
			t.Error("a latecomer gets no reserve")
		}
	})
}

func TestAReserveOfAStockOutlastsTheSharesAndTheTotal(t *testing.T) {
	l := New(false)
	l.Establish(pupil(1))
	addresses := 0
	for addr := school; l.held[Bodies] < Bodies.total; addr = addr.Next() {
		for addresses++; ; {
			if _, err := l.Hold(Who{Addr: addr}, Bodies, 256<<10); err != nil {
				break
			}
		}
	}
	if _, err := l.Hold(pupil(1), Bodies, 256<<10); err != nil || addresses < 30 {
		t.Errorf("%d addresses took the total, and then a guest got %v", addresses, err)
	}
}

func TestMemoryIsBoundedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		for n, addr := 0, school; n < maxRemembered/2+1000; n, addr = n+1, addr.Next() {
			l.Establish(Who{addr, "guest"})
		}
		if got := len(l.addresses) + l.reserves; got > maxRemembered+1 {
			t.Errorf("%d are remembered", got)
		}
		time.Sleep(2 * reserveMemory)
		if _ = l.Allow(elsewhere, Requests); len(l.addresses) != 1 || l.reserves != 0 {
			t.Errorf("%d addresses and %d reserves are left", len(l.addresses), l.reserves)
		}
	})
}

func TestCostlyWorkIsSlowedForItsCallerAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		l.Establish(pupil(1))
		work := func(who Who) (waited time.Duration) {
			began := time.Now()
			done, err := l.TakeTurn(t.Context(), who)
			if err != nil {
				t.Fatal(err)
			}
			defer done()
			defer time.Sleep(200 * time.Millisecond)
			return time.Since(began)
		}
		for range 200 {
			work(Who{Addr: school})
		}
		if waited := work(Who{Addr: school}); waited < time.Second {
			t.Errorf("the loop waits only %s", waited)
		}
		if waited := work(pupil(1)) + work(elsewhere); waited != 0 {
			t.Errorf("others wait %s", waited)
		}
	})
}

func TestOffLiftsEveryPaceAndShare(t *testing.T) {
	l := New(true)
	_, socketsErr := l.Hold(elsewhere, Sockets, 2*socketsPerAddress)
	_, bodiesErr := l.Hold(elsewhere, Bodies, 2*Bodies.shared)
	if err := l.AllowN(elsewhere, ImportedBytes, 1<<30); err != nil || socketsErr != nil || bodiesErr != nil {
		t.Error(err, socketsErr, bodiesErr)
	}
}
