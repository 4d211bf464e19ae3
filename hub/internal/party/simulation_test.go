package party

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// TestSimulation runs tournaments through freezes, steps of the clock, restarts
// and failures of the Wi-Fi, with guests who answer every call and move in good
// time whenever they can. None of them may lose a game or a place other than by
// play. One guest of each party does walk off, and must lose by it. A failure
// comes back with -run 'Simulation/^SEED$'.
func TestSimulation(t *testing.T) {
	formats := []lobby.Format{lobby.Knockout, lobby.RoundRobin, lobby.Arena, lobby.WinnerStays, lobby.Swiss}
	counts := map[string]int{}
	for seed := range uint64(32) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { newSimulation(t, seed, counts).run(formats[seed%5], seed%10 == 0 || seed%10 == 4) })
		})
	}
	t.Log(counts)
}

const (
	laptop     guest.ID = "host" // plays too, and is there whenever the server is
	wanderer   guest.ID = "1"    // walks off for good
	silentDrop          = 14 * time.Second
)

type simulation struct {
	*venue
	random *rand.Rand
	people []*person
	counts map[string]int
}

// person has the lobby open, or their game.
type person struct {
	guest     guest.ID
	conn      *phone // nil while they have none that works
	at        string // the room, or "" for the lobby
	leave     func()
	awayUntil time.Time
	walkedOff bool
}

func newSimulation(t *testing.T, seed uint64, counts map[string]int) *simulation {
	s := &simulation{venue: newVenue(t, 5), random: rand.New(rand.NewPCG(seed, 0)), counts: counts}
	s.seedDraws()
	s.must(s.act(laptop, lobby.Command{Type: "join", Name: "Host"}))
	for _, who := range []guest.ID{"1", "2", "3", "4", "5", laptop} {
		s.people = append(s.people, &person{guest: who})
		s.open(s.people[len(s.people)-1], "")
	}
	return s
}

func (s *simulation) run(format lobby.Format, twoGames bool) {
	settings := wire.PartySettings{Format: string(format), Minutes: 4, Rounds: 2, Clock: &wire.Control{InitialMs: 12_000, IncrementMs: 4000}}
	if twoGames {
		settings.Games = 2
	}
	s.must(s.act(laptop, lobby.Command{Type: "start", Settings: &settings}))
	s.people[0].walkedOff = true
	s.lose(s.people[0])
	for second := 0; !s.lobby().Current.Finished; second++ {
		if second > 20_000 {
			s.t.Fatalf("the tournament has stalled at %+v", s.see())
		}
		if s.random.IntN(40) == 0 {
			s.outage()
		}
		for _, p := range s.people {
			if !p.walkedOff && !time.Now().Before(p.awayUntil) {
				s.attend(p)
			}
		}
		time.Sleep(time.Second)
		s.judge()
	}
	if l := s.lobby(); !format.Timed() && !l.MemberOf(wanderer).Resting {
		s.t.Errorf("the guest who walked off was waited for: %+v", s.see())
	}
	s.counts[string(format)+" games"] += len(s.see().Results)
	time.Sleep(silentDrop)
}

// seedDraws has the party draw its pairings and sides from the seed.
func (s *simulation) seedDraws() {
	random := rand.New(rand.NewPCG(s.random.Uint64(), 0))
	s.must(s.parties.Do(s.t.Context(), s.id, func(p *party) error {
		p.random = random
		return nil
	}))
}

func (s *simulation) lobby() (l *lobby.Lobby) {
	synctest.Wait()
	s.must(s.parties.Do(s.t.Context(), s.id, func(p *party) error {
		l = p.lobby
		return nil
	}))
	return l
}

// outage cuts every phone off. Each then takes up to 40 s to come back.
func (s *simulation) outage() {
	kind := []string{"freeze", "step back", "restart", "Wi-Fi"}[s.random.IntN(4)]
	length := time.Duration(longestSilence.Seconds()+2+150*s.random.Float64()) * time.Second
	s.counts[kind]++
	synctest.Wait()
	for _, p := range s.people {
		if p.guest != laptop || kind == "restart" {
			s.lose(p)
		}
	}
	back := time.Now()
	switch kind {
	case "freeze":
		s.journal.Jump(length)
	case "step back":
		s.journal.Jump(-length)
	case "restart":
		s.stop()
		time.Sleep(length)
		s.start()
		defer s.seedDraws()
		for _, id := range s.journal.Awake(table.Kind) {
			s.must(s.rooms.Wake(s.t.Context(), id))
		}
		back = time.Now()
	default:
		back = back.Add(length)
	}
	for _, p := range s.people {
		if p.guest != laptop {
			p.awayUntil = back.Add(time.Duration(s.random.IntN(40)) * time.Second)
		}
	}
}

// lose kills a person's connection. The server notices at once, or by its heartbeat.
func (s *simulation) lose(p *person) {
	if p.conn == nil {
		return
	}
	p.conn.fallSilent()
	time.AfterFunc(time.Duration(s.random.IntN(2))*silentDrop, p.leave)
	p.conn = nil
}

// open goes to a room, or to the lobby.
func (s *simulation) open(p *person, at string) {
	if p.conn != nil && p.at == at {
		return
	}
	if p.conn != nil {
		p.leave()
	}
	p.conn, p.at = &phone{}, at
	if at == "" {
		l, err := s.parties.Join(s.t.Context(), s.id, p.conn, p.guest, With{})
		s.must(err)
		p.leave = l.Leave
	} else {
		l, err := s.rooms.Join(s.t.Context(), at, p.conn, room.Visit{Guest: p.guest})
		s.must(err)
		p.leave = l.Leave
	}
}

// attend answers a call, or plays and claims the game if it can.
func (s *simulation) attend(p *person) {
	m := s.lobby().MemberOf(p.guest).Match
	if m == nil || m.Stage == lobby.Called {
		if s.open(p, ""); m != nil && s.random.IntN(3) == 0 {
			_ = s.act(p.guest, lobby.Command{Type: "ready"}) // the pairing may be off by now
		}
		return
	}
	s.open(p, m.Room)
	view, err := s.rooms.View(s.t.Context(), m.Room)
	s.must(err)
	var action table.Action = table.Claim{}
	if position := view.Game.Position(); len(view.Game.Steps) > 12 {
		action = table.Resign{}
	} else if view.Holds(p.guest, position.Turn()) {
		moves := game.Rules{}.AppendMoves(nil, position)
		action = table.Move{Ply: position.Ply(), Move: moves[s.random.IntN(len(moves))]}
	}
	_ = s.rooms.Act(s.t.Context(), m.Room, p.guest, action) // most claims are refused
}

func (s *simulation) judge() {
	l := s.lobby()
	for _, m := range l.Members {
		if m.Resting && m.Guest != wanderer {
			s.t.Fatalf("guest %s has lost their place: %+v", m.Guest, s.see())
		}
	}
	for _, m := range l.Results(len(l.Matches)) {
		_, walkedOff := m.SideOf(l.MemberOf(wanderer).ID)
		byPlay := slices.Contains([]string{table.ByRock, table.ByResignation}, m.Reason)
		if !byPlay && (!walkedOff || m.Winner() == 0 || l.Member(m.Winner()).Guest == wanderer) {
			s.t.Fatalf("game %d of %v ended %q by %s", m.ID, m.Players, m.Outcome, m.Reason)
		}
	}
}
