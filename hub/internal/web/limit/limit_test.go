package limit

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/refusal"
)

func TestLimitsRefuseOneAddressAndThenRelent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(false)
		one, neighbour, other := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8::2"), netip.MustParseAddr("192.0.2.1")
		for range Openings.burst {
			if err := l.Allow(one, Openings); err != nil {
				t.Fatal(err)
			}
		}
		if l.Allow(neighbour, Openings) == nil || l.Allow(other, Openings) != nil || l.Allow(one, Requests) != nil {
			t.Error("the limit is not one pace's, for one network")
		}
		time.Sleep(time.Second)
		if err := l.Allow(one, Openings); err != nil {
			t.Error(err)
		}

		for range maxSocketsPerAddress {
			if err := l.TakeSocket(other); err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(2 * addressMemory)
		if err := l.TakeSocket(other); refusal.Of(err).Code != refusal.RateLimited || len(l.addresses) != 1 {
			t.Errorf("%v, with %d addresses remembered", err, len(l.addresses))
		}
		l.ReturnSocket(other)
		if err := l.TakeSocket(other); err != nil {
			t.Error(err)
		}
	})
}
