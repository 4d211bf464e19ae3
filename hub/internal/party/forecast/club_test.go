package forecast

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
)

// A simulated party. The real lobby pairs its players, the engine chooses their
// moves, and each move takes the time that a person might.

const host = "host"

// person is how one member plays. A computer has no tempo.
type person struct {
	level int
	tempo float64
}

// appointment is something that a player or a room will do.
type appointment struct {
	at time.Time
	do func()
}

type club struct {
	*lobby.Lobby
	t       *testing.T
	random  *rand.Rand
	now     time.Time
	games   *library
	people  []person // by member, from 1
	diary   []appointment
	stage   map[int]lobby.Stage // by match, as last seen
	began   map[int]time.Time
	lengths map[int]time.Duration
}

func newClub(t *testing.T, seed uint64, games *library) *club {
	c := &club{Lobby: lobby.New("party"), t: t, random: rand.New(rand.NewPCG(seed, 7)), now: time.UnixMilli(1_800_000_000_000), games: games,
		stage: map[int]lobby.Stage{}, began: map[int]time.Time{}, lengths: map[int]time.Duration{}}
	c.commit(lobby.Open("", host, "key"))
	return c
}

func (c *club) around(spread float64) float64 { return math.Exp(spread * c.random.NormFloat64()) }

// fill seats guests of some levels, whose tempo varies about the crowd's, and computers.
func (c *club) fill(crowd Crowd, levels []int, tempo float64) {
	for i := range crowd.Size() {
		p := person{level: levels[c.random.IntN(len(levels))]}
		if i < crowd.Guests {
			p.tempo = tempo * c.around(.35)
			c.do(guest.ID(fmt.Sprint(i)), lobby.Command{Type: "join", Name: fmt.Sprint(i)})
		} else {
			c.do(host, lobby.Command{Type: "bot", Level: p.level})
		}
		c.people = append(c.people, p)
	}
}

func (c *club) moment() lobby.Moment {
	return lobby.Moment{Now: c.now, Random: c.random, Present: func(*lobby.Member) bool { return true }, NewRoom: func() string { return "room" }}
}

func (c *club) do(who guest.ID, command lobby.Command) {
	c.t.Helper()
	changes, err := c.Decide(who, command, c.moment())
	if err != nil {
		c.t.Fatalf("%s: %v", command.Type, err)
	}
	c.commit(changes)
}

func (c *club) commit(changes []lobby.Change) {
	for first := true; first || len(changes) > 0; first, changes = false, c.Due(c.moment()) {
		for _, change := range changes {
			c.Apply(lobby.Event{At: c.now, Change: change})
		}
	}
	for _, m := range c.Live {
		switch was := c.stage[m.ID]; {
		case was == m.Stage:
		case m.Stage == lobby.Called:
			c.call(m)
		default:
			c.play(m)
		}
		c.stage[m.ID] = m.Stage
	}
}

func (c *club) after(wait float64, do func()) {
	at := c.now.Add(seconds(wait))
	i, _ := slices.BinarySearchFunc(c.diary, at, func(a appointment, at time.Time) int { return a.at.Compare(at) })
	c.diary = slices.Insert(c.diary, i, appointment{at, do})
}

// call has each guest tap Ready after some ten seconds. One in a hundred is at the bar, and is back in two minutes.
func (c *club) call(m *lobby.Match) {
	for _, id := range m.Players {
		member, wait := c.Member(id), 10*c.around(.7)
		if member.Bot > 0 {
			continue
		}
		if c.random.IntN(100) == 0 {
			wait = 120
		}
		c.after(wait, func() {
			if member.Match == m {
				c.do(member.Guest, lobby.Command{Type: "ready"})
			}
			c.do(member.Guest, lobby.Command{Type: "rest", On: new(false)})
		})
	}
}

// thought is the time of one move. A guest of tempo 1 typically gives it a fortieth of
// their time and half the increment, or at most 20 s, and needs a second or two to tap.
func (c *club) thought(p person, left, increment float64) float64 {
	if p.tempo == 0 {
		return .5
	}
	return 1 + c.random.Float64() + min(left/40+increment/2, 20)*p.tempo*c.around(.7)
}

func (c *club) play(m *lobby.Match) {
	players := [2]person{c.people[m.Players[0]-1], c.people[m.Players[1]-1]}
	played := c.games.draw(c.t, lesson{m.Settings.Rules, m.Settings.FairStart, [2]int{players[0].level, players[1].level}, c.random.IntN(c.games.variety)})
	initial, increment := float64(m.Settings.Clock.InitialMs)/1000, float64(m.Settings.Clock.IncrementMs)/1000
	left, total := [2]float64{initial, initial}, 0.0
	for ply := range played.plies {
		side := ply % 2
		thought := min(c.thought(players[side], left[side], increment), left[side])
		if total += thought; thought == left[side] {
			played.outcome = lobby.WinFor(game.Side(side).Other())
			break
		}
		left[side] += increment - thought
	}
	c.began[m.ID], c.lengths[m.ID] = c.now, seconds(total)
	c.after(total, func() { c.commit(c.Report(m, played.outcome, "rock")) })
}

func (c *club) played(m *lobby.Match) (time.Duration, bool) {
	length, known := c.lengths[m.ID]
	return min(length, c.now.Sub(c.began[m.ID])), known
}

// runUntil lets the evening go on until a time, or until the tournament ends.
func (c *club) runUntil(until time.Time) {
	for c.Running() != nil && c.now.Before(until) {
		next := appointment{until, func() {}}
		if deadline := c.NextDeadline(c.now); !deadline.IsZero() && deadline.Before(until) {
			next = appointment{deadline, func() { c.commit(nil) }}
		}
		if len(c.diary) > 0 && c.diary[0].at.Before(next.at) {
			next, c.diary = c.diary[0], c.diary[1:]
		}
		c.now = next.at
		next.do()
	}
}

// library holds the engine's games, since playing each anew would take most of the time.
type library struct {
	variety int // how many games it holds for the same players and terms
	games   map[lesson]playedGame
}

type lesson struct {
	rules     game.Rules
	fairStart bool
	levels    [2]int
	number    int
}

type playedGame struct {
	plies   int
	outcome lobby.Outcome
}

func (l *library) draw(t *testing.T, key lesson) playedGame {
	if _, known := l.games[key]; !known {
		l.games[key] = playGame(t, key)
	}
	return l.games[key]
}

// playGame goes on until a rock falls or a position stands for the third time.
func playGame(t *testing.T, key lesson) playedGame {
	random := rand.New(rand.NewPCG(uint64(key.number), uint64(10*key.levels[0]+key.levels[1])))
	record := game.Record{Rules: key.rules, Start: game.Start()}
	if key.fairStart {
		record.Moves, _ = engine.FairStart(key.rules, random.Uint64())
	}
	positions, _, err := record.Positions()
	for plies := 1; err == nil; plies++ {
		var (
			move    game.Move
			outcome game.Outcome
		)
		position, stood := positions[len(positions)-1], 0
		if move, err = engine.Play(t.Context(), key.rules, positions, key.levels[position.Turn()], random.Uint64(), 0); err == nil {
			position, outcome, err = key.rules.Play(position, move)
		}
		if outcome.Over {
			return playedGame{plies, lobby.WinFor(outcome.Winner)}
		}
		positions = append(positions, position)
		for _, earlier := range positions {
			if key.rules.Repeats(earlier, position) {
				stood++
			}
		}
		if stood == 3 {
			return playedGame{plies, lobby.Draw}
		}
	}
	t.Fatal(err)
	return playedGame{}
}
