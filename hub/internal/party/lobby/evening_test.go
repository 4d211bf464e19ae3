package lobby

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

const host = "the host"

// evening is a party under test, with a clock that the test turns. A guest's
// id is the name that they joined with.
type evening struct {
	*Lobby
	t       *testing.T
	now     time.Time
	away    map[guest.ID]bool
	random  *rand.Rand
	journal [][]byte
	watch   func(Change) // sees each event before it is applied
}

func newEvening(t *testing.T, seed uint64, names ...string) *evening {
	e := &evening{Lobby: New("party"), t: t, now: time.UnixMilli(1_800_000_000_000), away: map[guest.ID]bool{},
		random: rand.New(rand.NewPCG(seed, 0))}
	e.commit(Open("", host, "key"))
	for _, name := range names {
		e.join(name)
	}
	return e
}

func numbered(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint("guest ", i+1)
	}
	return names
}

func (e *evening) moment() Moment {
	return Moment{Now: e.now, Random: e.random, Present: func(m *Member) bool { return !e.away[m.Guest] },
		NewRoom: func() string { return fmt.Sprint("room", e.random.Uint64()) }}
}

// commit applies events and all that follows from them, as the party's goroutine does.
func (e *evening) commit(events []Change) {
	e.t.Helper()
	for range 1000 {
		for _, event := range events {
			if e.watch != nil {
				e.watch(event)
			}
			stored, err := Codec.Encode(Event{At: e.now, Change: event})
			e.journal = append(e.journal, stored)
			if err := errors.Join(err, applyStored(e.Lobby, stored)); err != nil {
				e.t.Fatal(err)
			}
		}
		if events = e.Due(e.moment()); len(events) == 0 {
			return
		}
	}
	e.t.Fatalf("the party never settles: %s", e.journal[len(e.journal)-1])
}

func (e *evening) try(who string, c Command) error {
	e.t.Helper()
	events, err := e.Decide(guest.ID(who), c, e.moment())
	e.commit(events)
	return err
}

func (e *evening) do(who string, c Command) {
	e.t.Helper()
	if err := e.try(who, c); err != nil {
		e.t.Fatalf("%s: %s: %v", who, c.Type, err)
	}
}

func (e *evening) refuses(code refusal.Code, who string, c Command) {
	e.t.Helper()
	if err := e.try(who, c); err == nil || refusal.Of(err).Code != code {
		e.t.Errorf("%s: %s: got %v, want %s", who, c.Type, err, code)
	}
}

func (e *evening) join(name string) { e.do(name, Command{Type: "join", Name: name}) }

func (e *evening) who(name string) *Member { return e.MemberOf(guest.ID(name)) }

func (e *evening) guestOf(id MemberID) string { return string(e.Member(id).Guest) }

func (e *evening) begin(format Format) { e.start(Settings{Format: format, Minutes: 20}) }

// start begins a tournament with the usual clock.
func (e *evening) start(settings Settings) {
	e.t.Helper()
	settings.Clock = usual().Clock
	e.do(host, Command{Type: "start", Settings: new(settings.Wire())})
}

// pass lets time go by, waking the party only at the deadlines that it asks for.
func (e *evening) pass(d time.Duration) {
	until := e.now.Add(d)
	for next := e.NextDeadline(e.now); !next.IsZero() && !next.After(until); next = e.NextDeadline(e.now) {
		e.now = next
		e.commit(nil)
	}
	e.now = until
	if missed := e.Due(e.moment()); len(missed) > 0 {
		e.t.Fatalf("no deadline was set for %#v", missed[0])
	}
}

func (e *evening) tapReady(m *Match) {
	for _, id := range m.Players {
		if e.Member(id).Bot == 0 {
			e.do(e.guestOf(id), Command{Type: "ready"})
		}
	}
}

// play has both players tap Ready and their room report an outcome.
func (e *evening) play(m *Match, outcome Outcome) {
	e.t.Helper()
	e.tapReady(m)
	e.commit(e.Report(m, outcome, "rock"))
}

func (e *evening) ranks() map[MemberID]int {
	rows, _ := e.Standings(e.Current)
	ranks := map[MemberID]int{}
	for _, row := range rows {
		ranks[MemberID(row.Player)] = row.Rank
	}
	return ranks
}

func (e *evening) names() string {
	var names []string
	for _, m := range e.members(func(m *Member) bool { return !m.Gone }) {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}

// restart reads the journal into a new lobby, as a server does after a crash.
func (e *evening) restart(downtime time.Duration) {
	e.Lobby = New(e.ID)
	for _, stored := range slices.Clone(e.journal) {
		if err := applyStored(e.Lobby, stored); err != nil {
			e.t.Fatal(err)
		}
	}
	e.now = e.now.Add(downtime)
	e.commit(e.WaitForGuests(e.Changed))
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

var off = new(false)
