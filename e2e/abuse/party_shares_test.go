package abuse

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// partyVisitor returns a new identity at the nth address.
func partyVisitor(t *testing.T, s *server.Server, party string, n int) partygoer.Visitor {
	visitor := partygoer.Visit(t, s.URL, party)
	visitor.Header = from(s, n).Header
	return visitor
}

// loopUntilPaced repeats a call until it is refused for its pace.
func loopUntilPaced(t *testing.T, call func(i int) error) {
	t.Helper()
	for i := range 1000 {
		if answer, is := errors.AsType[*client.Response](call(i)); is && answer.Status == http.StatusTooManyRequests {
			return
		}
	}
	t.Fatal("the loop is never slowed")
}

func TestAnArenaThatIsLeftBehindRestsAndGoesOn(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	host, _ := partygoer.Open(t, s.URL)
	for range 32 {
		host.Command("bot", "level", 1)
	}
	host.Start("arena")
	ends := func() int64 {
		var party struct{ Tournament struct{ Ends int64 } }
		client.Check(t, host.Call(http.MethodGet, "/api/parties/"+host.Party, nil, &party))
		return party.Tournament.Ends
	}
	// Reading the party wakes it, so the test cannot watch it come to rest. An arena
	// that waits has no end, and one that has gone on has a later one.
	for planned, try := ends(), 0; try == 0 || ends() == planned; try++ {
		if try == 2 {
			t.Fatal("the arena plays on")
		}
		time.Sleep(53 * time.Second)
	}
	host.Await("the arena to go on", func(s partygoer.State) bool { return s.Tournament.State == "running" })
}

func TestPassersByLeaveAPartyItsPlaces(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	host, _ := partygoer.Open(t, s.URL)
	const passers = 1000
	for range passers {
		passer := partyVisitor(t, s, host.Party, 1)
		passer.Command("join", "name", "Passer")
		passer.Command("leave")
	}
	host.Bring("Ada")
	if entries := len(host.State().Members); entries >= passers {
		t.Errorf("the party keeps %d entries", entries)
	}
}

func TestOnlyTheGuesserOfRejoinCodesWaits(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	host, _ := partygoer.Open(t, s.URL)
	host.Bring("Ada")
	code := host.Command("code", "member", 1)

	guesser := partyVisitor(t, s, host.Party, 1)
	loopUntilPaced(t, func(int) error {
		_, err := guesser.Try("rejoin", "secret", "AAAAAA")
		return err
	})
	partyVisitor(t, s, host.Party, 1).Command("rejoin", "secret", code)

	code = host.Command("code", "member", 1)
	loopUntilPaced(t, func(int) error {
		return partyVisitor(t, s, host.Party, 2).Call(http.MethodPost, "/api/parties/"+host.Party+"/place", client.Object{"secret": "AAAAAA"}, nil)
	})
	partyVisitor(t, s, host.Party, 3).Command("rejoin", "secret", code)

	for range 3 {
		partyVisitor(t, s, host.Party, 2).Command("claim", "member", 1)
	}
	partyVisitor(t, s, host.Party, 4).Command("claim", "member", 1)
}

func TestPreviewsOfThePrivateLinkThrowOutNoHost(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	maker, link := partygoer.Open(t, s.URL)
	commander, watcher := partyVisitor(t, s, maker.Party, 1), partyVisitor(t, s, maker.Party, 1)
	commander.Command("host", "secret", path.Base(link))
	commander.Command("bot", "level", 1)
	watcher.Command("host", "secret", path.Base(link))
	client.Must(client.Must(watcher.Dial("/ws/parties/"+maker.Party, client.State{}))(t).Await("party"))(t)

	for range 25 {
		_, _ = guestFrom(t, s, 2).Do(http.MethodGet, "/p/"+maker.Party+"/host/"+path.Base(link), nil) // it redirects
	}
	for _, host := range []partygoer.Visitor{maker, commander, watcher} {
		host.Command("bot", "level", 1)
	}
}

func TestALoopOfCommandsHoldsUpNoTournament(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	host, _ := partygoer.Open(t, s.URL)
	ada, bo := host.Bring("Ada"), host.Bring("Bo")
	loopUntilPaced(t, func(i int) error {
		_, err := ada.Try("rename", "name", fmt.Sprint("Ada ", i))
		return err
	})
	bo.Command("rename", "name", "Bob")
	host.Start("knockout")
	ada.Command("ready")
	bo.Command("ready")
	host.Await("the game", func(s partygoer.State) bool { return s.Playing(1) })
}
