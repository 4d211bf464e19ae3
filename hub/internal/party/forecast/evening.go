package forecast

import (
	"math/rand/v2"
	"slices"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/lobby/pairing"
)

// evening is what is left of a tournament. Its times are seconds from now.
type evening struct {
	settings lobby.Settings
	crowd    Crowd
	live     []liveGame
	rounds   int     // of a round robin or a Swiss, yet to begin
	timeLeft float64 // of a timed format

	bracket lobby.Bracket
	isGuest func(lobby.MemberID) bool
}

// liveGame is a game that is called or in play, or a second game that is about to be.
type liveGame struct {
	kind       kind
	round, tie int
	leg        int // as in a match
	called     bool
	lasted     float64
}

func planned(settings lobby.Settings, crowd Crowd) *evening {
	e := &evening{settings: settings, crowd: crowd, rounds: settings.Rounds, timeLeft: float64(settings.Minutes * 60)}
	switch settings.Format {
	case lobby.RoundRobin:
		e.rounds = pairing.Rounds(crowd.Size())
	case lobby.Knockout:
		// The guests come last, so that the computers have the byes.
		e.isGuest = func(id lobby.MemberID) bool { return int(id) > crowd.Computers }
		places := pairing.Draw(crowd.Size())
		for ties := len(places) / 2; ties > 0; ties /= 2 {
			e.bracket = append(e.bracket, make([]lobby.Tie, ties))
		}
		for i, place := range places {
			e.bracket[0][i/2].Players[i%2] = lobby.MemberID(place - pairing.Bye)
		}
	}
	return e
}

func underWay(l *lobby.Lobby, played Played, now time.Time) *evening {
	t := l.Running()
	e := &evening{settings: t.Settings, bracket: t.Bracket(), isGuest: func(id lobby.MemberID) bool { return l.Member(id).Bot == 0 }}
	for _, id := range t.Entrants {
		if m := l.Member(id); !m.Gone {
			e.crowd.Add(m)
		}
	}
	if t.IsHeld() {
		now = t.HeldSince
	}
	if t.Format.Timed() {
		e.timeLeft = max(t.Ends.Sub(now).Seconds(), 0)
	} else if t.Format != lobby.Knockout {
		e.rounds = t.LastRound() - t.Round
	}
	for _, m := range t.Matches {
		game := liveGame{round: m.Round, tie: m.Tie, leg: m.Leg, called: m.Stage != lobby.Playing}
		if !m.IsLive() {
			if !t.IsHeld() || m.Round != t.Round || m.Leg != 1 || m.Stage != lobby.Over || isFollowed(t, m) {
				continue
			}
			game.leg++
		} else if lasted, known := played(m); known {
			game.lasted = lasted.Seconds()
		}
		game.kind = kindOf(m.Settings, guestsIn(l, m))
		e.live = append(e.live, game)
	}
	return e
}

func isFollowed(t *lobby.Tournament, first *lobby.Match) bool {
	return slices.ContainsFunc(t.Matches, func(m *lobby.Match) bool { return m.Follows == first.ID && m.Stage != lobby.Cancelled })
}

// tables returns how many games can be on at once.
func (e *evening) tables() int {
	if e.settings.Format == lobby.WinnerStays {
		return 1
	}
	return e.crowd.Size() / 2
}

// How often a knockout's tie needs one more game.
const (
	drawn = .04
	level = .4 // after two games
)

// run plays the rest of an evening once, in a crowd of one habit.
type run struct {
	*evening
	forecaster *Forecaster
	habit      int
	random     *rand.Rand
}

func (r *run) lengths(k kind) *lengths { return r.forecaster.lengths(k, r.habit) }

func (r *run) end() (end float64) {
	if r.settings.Format == lobby.Knockout {
		end, _ = r.tie(len(r.bracket)-1, 0)
		return end
	}
	for _, game := range r.live {
		end = max(end, r.finish(game))
	}
	if r.settings.Format.Timed() {
		return max(end, r.timeLeft+r.overrun())
	}
	for range r.rounds {
		end += r.round()
	}
	return end
}

func (r *run) game(k kind) float64 { return k.call() + r.lengths(k).one.at(r.random.Float64()) }

// finish draws what is left of a live game, and of its return game.
func (r *run) finish(game liveGame) float64 {
	left := r.lengths(game.kind).one.rest(game.lasted, r.random)
	if game.called {
		left += game.kind.call()
	}
	if game.leg == 1 {
		left += r.game(game.kind)
	}
	return left
}

// pairs draws how many pairings of a round have no guest, one and two.
func (r *run) pairs() (byGuests [3]int) {
	tables, guests, size := r.tables(), float64(r.crowd.Guests), float64(r.crowd.Size())
	if size < 2 {
		return byGuests
	}
	byGuests[2] = min(int(float64(tables)*guests*(guests-1)/size/(size-1)+r.random.Float64()), tables)
	byGuests[1] = max(min(r.crowd.Guests-2*byGuests[2], tables-byGuests[2]), 0)
	byGuests[0] = tables - byGuests[2] - byGuests[1]
	return byGuests
}

// slowest draws the longest of n pairings of a kind, with all their games.
func (r *run) slowest(k kind, n int) float64 {
	if r.settings.Games == 2 {
		return 2*k.call() + r.lengths(k).two.longestOf(n, r.random)
	}
	return k.call() + r.lengths(k).one.longestOf(n, r.random)
}

// round draws a round, which lasts as long as its slowest pairing.
func (r *run) round() (length float64) {
	for guests, n := range r.pairs() {
		if n > 0 {
			length = max(length, r.slowest(kindOf(r.settings, guests), n))
		}
	}
	return length
}

// overrun draws how long the last game of a timed format goes on after time is up.
func (r *run) overrun() (longest float64) {
	const warmUp = 3 // games, after which a table has lost step with the others
	for guests, n := range r.pairs() {
		k := kindOf(r.settings, guests)
		for range n {
			at := -min(r.timeLeft, warmUp*(k.call()+r.lengths(k).mean))
			for at < 0 {
				at += r.game(k)
			}
			longest = max(longest, at)
		}
	}
	return longest
}

// tie draws when a knockout's tie is decided, and who goes through. It begins as soon as both its players are known.
func (r *run) tie(round, place int) (end float64, winner lobby.MemberID) {
	tie := r.bracket[round][place]
	if tie.Decided {
		return 0, tie.Winner
	}
	var pair Crowd
	for side := range tie.Players {
		if round > 0 {
			var known float64
			known, tie.Players[side] = r.tie(round-1, 2*place+side)
			end = max(end, known)
		}
		if id := tie.Players[side]; id != 0 && r.isGuest(id) {
			pair.Guests++
		}
	}
	if slices.Contains(tie.Players[:], 0) {
		return end, max(tie.Players[0], tie.Players[1])
	}

	// Those who go through are the stronger, and their games the longer.
	later := *r
	later.habit = min(r.habit+min(round, 1), len(habits)-1)
	return end + later.decide(round, place, kindOf(r.settings, pair.Guests)), tie.Players[r.random.IntN(2)]
}

// decide draws what is left of a knockout's tie whose players are known.
func (r *run) decide(round, place int, k kind) (end float64) {
	leg := 0
	if i := slices.IndexFunc(r.live, func(game liveGame) bool { return game.round == round+1 && game.tie == place }); i >= 0 {
		end, leg = r.finish(r.live[i]), r.live[i].leg
	} else {
		end = r.slowest(k, 1)
	}
	switch luck := r.random.Float64(); {
	case r.settings.Games < 2 && luck < drawn:
		end += r.game(k)
	case r.settings.Games == 2 && luck < level && leg != lobby.DeciderLeg:
		end += r.game(k.decider())
	}
	return end
}
