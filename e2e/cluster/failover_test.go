//go:build all && linux

package cluster

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

func wantClose(t *testing.T, conn *client.Conn, codes ...int) {
	t.Helper()
	if code := client.Must(conn.AwaitClose())(t); !slices.Contains(codes, code) {
		t.Errorf("the socket closed with %d, want one of %v", code, codes)
	}
}

func wantMoves(t *testing.T, s *site, room, want string) {
	t.Helper()
	if got := strings.Join(movesOf(s.journal(room)), " "); got != want {
		t.Errorf("the journal holds %s, want %s", got, want)
	}
}

func TestAKilledNodesGameIsAdoptedAndNoClockCharged(t *testing.T) {
	s := startSite(t)
	table := s.seat(tenMinutes)
	table.Play("@a1N", "@e5S")
	s.nodes[0].kill()
	wantClose(t, table.Players[0], 1012)
	wait.For(t, "a node to adopt the room unasked", func() bool {
		return slices.ContainsFunc(s.journal(table.ID), func(e entry) bool { return e.Kind == "clockReset" })
	})

	s.rejoin(table)
	table.Play("@b1N")
	journal := s.journal(table.ID)
	// Her move need not be the last event: Bo's clock starts anew if he answers a ping only after it.
	at := slices.IndexFunc(journal, func(e entry) bool { return e.Data.Move == "@b1N" })
	reset, moved := journal[at-1], journal[at]
	if charged, thought := 600_000-moved.Data.LeftMs[0], moved.At-reset.At; charged > thought+1 {
		t.Errorf("Ada was charged %d ms, and had the game for %d ms", charged, thought)
	}
}

func TestAVisitorDuringAFailoverWaitsForIt(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	table.Play("@a1N")
	s.nodes[0].kill()
	// A busy machine can make the failover outlast the wait, which is 5 s.
	asked := time.Now()
	if conn, err := table.Guests[0].Join(table.ID); err == nil {
		conn.Close()
	} else if waited := time.Since(asked); waited < 4*time.Second {
		t.Errorf("a visitor is refused after %s: %v", waited, err)
	}
	s.rejoin(table)
	table.Play("@e5S")
}

func TestAFrozenNodeWakesToNothing(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	table.Play("@a1N")
	direct := client.Must(table.Guests[1].At(s.nodes[0].URL).Join(table.ID))(t)
	s.nodes[0].freeze(t)
	wantClose(t, table.Players[1], 1012)
	s.rejoin(table)
	// The journal is as long as the frozen node expects, so only the fence is in its way.
	client.Check(t, direct.Send(client.Object{"type": "move", "ply": 1, "move": "@a5S"}))

	s.nodes[0].thaw(t)
	client.Must(direct.AwaitClose())(t)
	if moves := direct.State().Moves; len(moves) != 1 {
		t.Errorf("the woken node told of the moves %v", moves)
	}
	table.Play("@e5S")
	wantMoves(t, s, table.ID, "@a1N @e5S")
	s.awaitReadiness(http.StatusOK)
	if moves := client.Must(table.Guests[1].At(s.nodes[0].URL).Join(table.ID))(t).State().Moves; fmt.Sprint(moves) != "[@a1N @e5S]" {
		t.Errorf("through the woken node the moves are %v", moves)
	}
}

func TestAStoppingNodeHandsOver(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	s.nodes[1].stop()
	wantClose(t, table.Players[0], 1001)
	s.nodes[1].restart()
	s.rejoin(table)

	s.nodes[0].stop()
	if nodes := query[string](s, `SELECT address FROM nodes`); slices.Contains(nodes, s.nodes[0].URL) {
		t.Error("the stopped node keeps its leases")
	}
	wantClose(t, table.Players[0], 1001)
	s.rejoin(table)
	table.Play("@a1N")
}

func TestMovesAreRefusedWhileTheDatabaseIsAway(t *testing.T) {
	s := startSite(t)
	table := s.seat(tenMinutes)
	table.Play("@a1N", "@e5S")
	table.State() // both players have seen them
	s.database.Stop()
	s.awaitReadiness(http.StatusServiceUnavailable)
	if refused, ok := errors.AsType[*client.Refusal](table.Players[0].Move("@b1N")); !ok || refused.Code != "unavailable" {
		t.Fatalf("a move with no database gives %v", refused)
	}
	if health := client.Must(table.Guests[0].Do(http.MethodGet, "/healthz", nil))(t); health.Status != http.StatusOK {
		t.Errorf("/healthz gives %d, which would get a sound node restarted", health.Status)
	}

	s.database.Resume()
	s.awaitReadiness(http.StatusOK)
	wait.For(t, "the same socket to take a move", func() bool { return table.Players[0].Move("@d1N") == nil })
	wantMoves(t, s, table.ID, "@a1N @e5S @d1N")
}

func TestTheComputerPlaysOnAfterItsNodeDies(t *testing.T) {
	s := startSite(t)
	guest := client.Must(client.NewGuest(s.nodes[0].URL))(t)
	room := client.Must(guest.NewRoom(nil))(t)
	ada := client.Must(guest.Join(room))(t)
	client.Check(t, ada.Sit("e", "Ada"))
	client.Check(t, ada.Send(client.Object{"type": "bot", "side": "r", "level": 5}))
	client.Must(ada.Await("seated"))(t)
	client.Check(t, ada.Move("@a1N"))
	s.nodes[0].kill()
	wait.For(t, "the computer to move with nobody there", func() bool { return len(movesOf(s.journal(room))) == 2 })

	ada = client.Must(guest.At(s.nodes[1].URL).Join(room))(t)
	client.Check(t, ada.Move("a1@"))
	client.Must(ada.AwaitState("the computer's reply", func(s client.State) bool { return len(s.Moves) == 4 }))(t)
}
