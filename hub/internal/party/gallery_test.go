package party

import (
	"net/netip"
	"testing"
)

func TestAFullGalleryStillAdmitsAFewFromEachAddress(t *testing.T) {
	one, other, third := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2"), netip.MustParseAddr("192.0.2.3")
	g := gallery{total: tokenlessShare, from: map[netip.Addr]int{one: tokenlessShare}}
	if g.admits(one, false) || !g.admits(one, true) || !g.admits(other, false) || !g.admits(netip.Addr{}, false) {
		t.Error("connections with no token take more than their address's share")
	}
	g.total, g.from[other] = maxOnlookers, maxOnlookers-tokenlessShare
	if g.admits(one, true) || !g.admits(third, false) || g.admits(netip.Addr{}, true) {
		t.Error("two addresses shut out a third, or the total does not hold")
	}
}
