package share

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"siam/hub/internal/guest"
)

var (
	rule  = Rule{Guest: Pace{time.Second, 5}, Address: Pace{time.Second / 2, 20}}
	start = time.Unix(1_800_000_000, 0)
	home  = netip.MustParseAddr("192.0.2.1")
)

func (b *Book) takes(c Caller, now time.Time) bool {
	if !b.Allows(c, now) {
		return false
	}
	b.Spend(rule, c, now)
	return true
}

func TestALoopSpendsOnlyItsOwnShare(t *testing.T) {
	for name, c := range map[string]struct {
		token     func(int) guest.ID
		taken     int
		strangers bool
	}{
		"one token":  {func(int) guest.ID { return "loop" }, 5, true},
		"new tokens": {func(i int) guest.ID { return guest.ID(fmt.Sprint(i)) }, 20, false},
	} {
		var b Book
		taken := 0
		for i := range 100 {
			if b.takes(Caller{Guest: c.token(i), Addr: home}, start) {
				taken++
			}
		}
		if taken != c.taken || b.Allows(Caller{Guest: "stranger", Addr: home}, start) != c.strangers {
			t.Errorf("%s: %d were taken, or a stranger beside it fares otherwise", name, taken)
		}
		if !b.Allows(Caller{Guest: "player", Addr: home, Known: true}, start) || !b.Allows(Caller{Guest: "far", Addr: home.Next()}, start) {
			t.Errorf("%s: someone else is refused", name)
		}
	}
}

func TestThoseWhoHaveGoneQuietAreForgotten(t *testing.T) {
	var b Book
	for i := range 1000 {
		b.takes(Caller{Guest: guest.ID(fmt.Sprint(i)), Addr: home}, start.Add(time.Duration(i)*time.Second))
	}
	if kept := len(b.guests.limiters); kept > 5 {
		t.Errorf("%d guests are kept", kept)
	}
}
