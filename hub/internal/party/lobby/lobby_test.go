package lobby

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

func TestSharedNamesAreNumbered(t *testing.T) {
	e := newEvening(t, 1, "Ada", "ADA ", "Bo")
	e.do("Bo", Command{Type: "rename", Name: "Ａｄａ"})
	equal(t, "names", e.names(), "Ada, ADA (2), Ａｄａ (3)")

	long := strings.Repeat("é", wire.MaxName)
	e.do("one", Command{Type: "join", Name: long})
	e.do("two", Command{Type: "join", Name: long})
	equal(t, "length", utf8.RuneCountInString(e.who("two").Name), wire.MaxName)
	equal(t, "numbered", strings.HasSuffix(e.who("two").Name, "é (2)"), true)
}

func TestAChallengeIsAcceptedDeclinedOrLapses(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	challenge, accept := Command{Type: "challenge", Member: 2}, Command{Type: "accept", Member: 1}
	e.refuses(refusal.NotAllowed, "Bo", challenge)
	e.do("Bo", Command{Type: "rest"})
	e.refuses(refusal.Stale, "Ada", challenge)
	e.do("Bo", Command{Type: "rest", On: off})

	e.do("Ada", challenge)
	e.do("Bo", Command{Type: "decline", Member: 1})
	e.refuses(refusal.Stale, "Bo", accept)

	e.do("Ada", challenge)
	e.pass(ChallengeWait)
	e.refuses(refusal.Stale, "Bo", accept)

	e.do("Ada", challenge)
	e.do("Cy", challenge)
	e.do("Bo", accept)
	equal(t, "stage", e.who("Ada").Match.Stage, Playing)
	equal(t, "challenges left", len(e.Challenges), 0)
	e.refuses(refusal.Stale, "Cy", challenge)

	first := e.Live[0]
	e.play(first, ElephantsWin)
	e.do("Ada", challenge)
	e.do("Bo", accept)
	equal(t, "elephants of the second game", e.Live[0].Players[0], first.Players[1])
}

func TestSeekersMeetOnlyWhenBothAreThere(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo", "Cy")
	e.do("Ada", Command{Type: "seek"})
	e.away["Ada"] = true
	e.do("Bo", Command{Type: "seek"})
	equal(t, "games", len(e.Live), 0)
	e.do("Cy", Command{Type: "seek"})
	equal(t, "Bo meets Cy", e.Live[0].between(2, 3), true)
}

func TestAComputerAcceptsAtOnce(t *testing.T) {
	e := newEvening(t, 1, "Ada")
	e.do(host, Command{Type: "bot", Level: 3})
	e.do("Ada", Command{Type: "challenge", Member: 2})
	equal(t, "stage", e.Live[0].Stage, Playing)
}

func TestOnlyTheHostHasTheHostsPowers(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	settings, before := usual(), e.Version
	for _, power := range strings.Fields("configure start hold finish clear close bot forfeit correct code key mute remove rename rest") {
		c := Command{Type: power, Member: 2, Game: 1, Name: "x", Level: 1, Outcome: Draw, Settings: new(settings.Wire()), Secret: "s"}
		e.refuses(refusal.NotAllowed, "Ada", c)
		e.refuses(refusal.NotAllowed, "a stranger", c)
		e.refuses(refusal.NoToken, "", c)
	}
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "host", Secret: "s"})
	equal(t, "version", e.Version, before)

	e.do("Ada", Command{Type: "host", Secret: "key"})
	e.do("Ada", Command{Type: "rename", Member: 2, Name: "Bob"})
	equal(t, "names", e.names(), "Ada, Bob")
}

func TestTheMutedKeepTheirNameAndTheRemovedStayOut(t *testing.T) {
	e := newEvening(t, 1, "Ada")
	e.do(host, Command{Type: "mute", Member: 1})
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "rename", Name: "Rude"})
	e.do("Ada", Command{Type: "leave"})
	e.do("Ada", Command{Type: "join", Name: "Rude"})
	equal(t, "names", e.names(), "Ada")

	e.do(host, Command{Type: "remove", Member: 1})
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "join", Name: "Ada"})
}

func TestARejoinCodeMovesAPlaceOnce(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.tapReady(e.Live[0])
	e.do("new phone", Command{Type: "join", Name: "Ada"})
	e.do(host, Command{Type: "code", Member: 1, Secret: "KXMPRT"})

	e.refuses(refusal.NotAllowed, "new phone", Command{Type: "rejoin"})
	e.refuses(refusal.NotAllowed, "new phone", Command{Type: "rejoin", Secret: "KXMPRA"})
	e.do("new phone", Command{Type: "rejoin", Secret: " kxm-prt "})
	equal(t, "the new phone's place", e.who("new phone"), e.Member(1))
	equal(t, "the old phone's place", e.who("Ada"), nil)
	equal(t, "her game", e.Member(1).Match.Stage, Playing)
	equal(t, "names", e.names(), "Ada, Bo")
	e.refuses(refusal.NotAllowed, "a third phone", Command{Type: "rejoin", Secret: "KXMPRT"})

	e.do(host, Command{Type: "code", Member: 2, Secret: "WWHHNN"})
	e.pass(CodeLife)
	e.refuses(refusal.NotAllowed, "a third phone", Command{Type: "rejoin", Secret: "WWHHNN"})

	stored := bytes.Join(e.journal, nil)
	equal(t, "a secret is stored", bytes.Contains(stored, []byte("KXMPRT")) || bytes.Contains(stored, []byte(`"key"`)), false)
}

func TestAFullPartyRefusesOneMore(t *testing.T) {
	e := newEvening(t, 1, numbered(MaxMembers)...)
	e.refuses(refusal.NotAllowed, "Ada", Command{Type: "join", Name: "Ada"})
	e.do("guest 1", Command{Type: "leave"})
	e.join("Ada")
}

func TestAClosedPartyStopsItsGames(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Arena)
	e.do(host, Command{Type: "close"})
	equal(t, "games", len(e.Live), 0)
	e.refuses(refusal.NotAllowed, "Cy", Command{Type: "join", Name: "Cy"})
}

func TestATournamentNeedsTwoPlayersAndSoundSettings(t *testing.T) {
	e := newEvening(t, 1, "Ada")
	e.refuses(refusal.NotAllowed, host, Command{Type: "start"})
	e.join("Bo")
	clock := usual().Clock
	for _, s := range []Settings{{Format: Knockout}, {Format: "swiss", Clock: clock}, {Format: Arena, Clock: clock},
		{Format: Knockout, Clock: &table.Control{InitialMs: 1}}} {
		e.refuses(refusal.BadMessage, host, Command{Type: "start", Settings: new(s.Wire())})
	}
}

// FuzzCommand holds that no message harms a party in mid-round, from the host or from a guest.
func FuzzCommand(f *testing.F) {
	for name := range commands {
		f.Add(fmt.Sprintf(`{"type":%q,"member":2,"game":1,"name":"x","level":1,"outcome":"r","on":true}`, name))
		f.Add(fmt.Sprintf(`{"type":%q,"member":-1,"game":99,"settings":{"format":"arena","rules":{"blocked":["c3"]}}}`, name))
		f.Add(fmt.Sprintf(`{"type":%q}`, name))
	}
	f.Fuzz(func(t *testing.T, message string) {
		c, err := ReadCommand([]byte(message))
		if err != nil {
			equal(t, "code", refusal.Of(err).Code, refusal.BadMessage)
			return
		}
		for _, who := range []string{host, "Ada"} {
			e := newEvening(t, 1, "Ada", "Bo", "Cy")
			e.begin(Knockout)
			before := e.Version
			if err := e.try(who, c); err != nil && (e.Version != before || refusal.Of(err).Code == refusal.Unavailable) {
				t.Errorf("%s: %v, at version %d from %d", who, err, e.Version, before)
			}
			e.checkSound()
		}
	})
}
