package lobby

import (
	"fmt"
	"net/netip"
	"testing"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

func (e *evening) passThrough(times int) {
	for i := range times {
		name := fmt.Sprint("passer ", i)
		e.join(name)
		e.do(name, Command{Type: "leave"})
	}
}

func TestThoseWhoLeftWithoutPlayingTakeNoPlace(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Rude")
	e.do("Ada", Command{Type: "challenge", Member: 2})
	e.do("Bo", Command{Type: "accept", Member: 1})
	e.play(e.Live[0], Draw)
	e.do("Ada", Command{Type: "leave"})
	e.do(host, Command{Type: "remove", Member: 3})

	e.passThrough(maxEver + 1)
	e.restart(0)
	equal(t, "entries", len(e.Members), 2+MaxMembers)
	e.refuses(refusal.NotAllowed, "Rude", Command{Type: "join", Name: "Rude"})
	e.join("Ada")
	equal(t, "the place of one who played", e.who("Ada").ID, 1)
	e.join("passer 0")
	equal(t, "names", e.names(), "Ada, Bo, passer 0")
	e.checkSound()
}

func TestLatecomersWhoLeaveAtOnceAddNothingToATournament(t *testing.T) {
	for _, format := range []Format{Arena, WinnerStays, RoundRobin, Swiss, Knockout} {
		e := newEvening(t, 1, numbered(5)...)
		settings := Settings{Format: format, Minutes: 20}
		if format == Swiss {
			settings.Rounds = 3
		}
		e.start(settings)
		e.passThrough(MaxMembers + 20)
		if entrants, entries := len(e.Current.Entrants), len(e.Members); entrants > 6 || entries > MaxMembers+6 {
			t.Errorf("%s has %d entrants, and %d entries", format, entrants, entries)
		}
		e.checkSound()
	}
}

func TestLinkPreviewsDisplaceNoHostWhoHasActed(t *testing.T) {
	e := newEvening(t, 1)
	for _, name := range []string{"laptop", "idle"} {
		e.do(name, Command{Type: "host", Secret: "key"})
	}
	e.commit(e.HostActs(guest.Person{Browser: "laptop"}))
	for _, preview := range numbered(3 * MaxHosts) {
		e.do(preview, Command{Type: "host", Secret: "key"})
	}
	e.restart(0)
	equal(t, "hosts", fmt.Sprint(e.IsHost(host), e.IsHost("laptop"), e.IsHost("idle")), "true true false")
}

func TestOneAddressCannotTakeEveryClaim(t *testing.T) {
	e := newEvening(t, 1, numbered(maxClaims/maxClaimsOfAPlace+2)...)
	origins, loop, home := map[guest.ID]netip.Addr{}, netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")
	claim := func(who guest.ID, from netip.Addr, member int) error {
		now := e.moment()
		origins[who], now.Origins = from, origins
		changes, err := e.Decide(who, Command{Type: "claim", Member: MemberID(member)}, now)
		e.commit(changes)
		return err
	}
	flood := func(name string) {
		for i := range len(e.Members) * maxClaimsOfAPlace {
			_ = claim(guest.ID(fmt.Sprint(name, i)), loop, 1+i/maxClaimsOfAPlace)
		}
	}
	flood("first")
	equal(t, "a claim of a place that has its rivals", claim("Ada", home, 1), nil)
	equal(t, "a claim past the party's limit", claim("Bo", home, len(e.Members)), nil)
	flood("second")
	_, ada := e.ClaimOf("Ada")
	_, bo := e.ClaimOf("Bo")
	equal(t, "claims", fmt.Sprint(ada, bo, len(e.Claims(e.now))), fmt.Sprint(true, true, maxClaims))
}
