// Package partygoer hosts parties and fills them with scripted guests, through the public API.
package partygoer

import (
	"net/http"
	"slices"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

// State is what a test reads of a "party" message.
type State struct {
	You     struct{ Member int }
	Members []struct {
		Name                       string
		Here, Resting, Muted, Gone bool
	}
	Games, Results []Game
	Tournament     *struct{ State string }
	Standings      struct {
		Rows []struct{ Rank, Member, Wins, Draws, Losses int }
	}
}

// Game is a pairing, a game in play or a result.
type Game struct {
	ID, Round                    int
	Players                      map[string]int
	Ready                        map[string]bool
	Stage, Room, Outcome, Reason string
}

// Mine returns the game that the reader is called to or plays, and their side in it.
func (s State) Mine() (game Game, side string) {
	for _, game := range s.Games {
		for side, member := range game.Players {
			if member == s.You.Member {
				return game, side
			}
		}
	}
	return Game{}, ""
}

// Playing reports whether there are n games, each in an open room.
func (s State) Playing(n int) bool {
	return len(s.Games) == n && !slices.ContainsFunc(s.Games, func(g Game) bool { return g.Room == "" })
}

// Finished reports whether a tournament has ended.
func (s State) Finished() bool { return s.Tournament != nil && s.Tournament.State == "finished" }

// Visitor is one identity at a party. Its methods that return no error fail the test.
type Visitor struct {
	client.Guest
	Party string
	t     testing.TB
}

// Open opens a party, and returns its host and the private link.
func Open(t testing.TB, url string) (host Visitor, link string) {
	t.Helper()
	host = Visit(t, url, "")
	var made struct{ ID, HostURL string }
	client.Check(t, host.Call(http.MethodPost, "/api/parties", client.Object{"title": "Friday at the club"}, &made))
	host.Party = made.ID
	return host, made.HostURL
}

// Visit returns a new identity that has not joined.
func Visit(t testing.TB, url, party string) Visitor {
	t.Helper()
	return Visitor{client.Must(client.NewGuest(url))(t), party, t}
}

// Bring has a new guest join the visitor's party.
func (v Visitor) Bring(name string) Visitor {
	v.t.Helper()
	guest := Visit(v.t, v.URL, v.Party)
	guest.Command("join", "name", name)
	return guest
}

// Lobby is the address of the party's page.
func (v Visitor) Lobby() string { return v.URL + "/p/" + v.Party }

// Try gives a command, with its fields as pairs of a name and a value, and returns the secret that it issued.
func (v Visitor) Try(kind string, fields ...any) (string, error) {
	body := client.Object{"type": kind}
	for pair := range slices.Chunk(fields, 2) {
		body[pair[0].(string)] = pair[1]
	}
	var answer struct{ Secret string }
	err := v.Call(http.MethodPost, "/api/parties/"+v.Party+"/commands", body, &answer)
	return answer.Secret, err
}

// Command is Try for a command that must succeed.
func (v Visitor) Command(kind string, fields ...any) string {
	v.t.Helper()
	return client.Must(v.Try(kind, fields...))(v.t)
}

// Start begins a tournament, with clocks that no test runs down.
func (v Visitor) Start(format string) {
	v.t.Helper()
	v.Command("start", "settings", client.Object{"format": format, "minutes": 30, "clock": client.Object{"initialMs": 600_000, "incrementMs": 5000}})
}

// State reads the party.
func (v Visitor) State() (s State) {
	v.t.Helper()
	client.Check(v.t, v.Call(http.MethodGet, "/api/parties/"+v.Party, nil, &s))
	return s
}

// Await reads the party until a condition holds.
func (v Visitor) Await(what string, holds func(State) bool) (s State) {
	v.t.Helper()
	wait.For(v.t, what, func() bool {
		s = State{}
		return v.Call(http.MethodGet, "/api/parties/"+v.Party, nil, &s) == nil && holds(s)
	})
	return s
}
