// Package forecast says when a tournament will end, and how many games it gives
// each player. It plays the rest of the tournament many times over with made-up
// game lengths, which it fits to the games that the party has played so far.
// It does no I/O, and the same arguments always give the same answer.
package forecast

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"siam/hub/internal/party/lobby"
)

const (
	runs = 200
	// confidence is the share of the runs that end within Most.
	confidence = .9
	// mostEvidence is how many games' worth of weight the games seen have: no crowd is quite one of the habits.
	mostEvidence = 10

	unlimited = 100 * 365 * 24 * time.Hour
)

// Crowd is who plays.
type Crowd struct{ Guests, Computers int }

// Size is how many they are.
func (c Crowd) Size() int { return c.Guests + c.Computers }

// Add counts a member.
func (c *Crowd) Add(m *lobby.Member) {
	if m.Bot > 0 {
		c.Computers++
	} else {
		c.Guests++
	}
}

// Length is how long a tournament has yet to run.
type Length struct {
	Likely time.Duration // as often shorter as longer
	Most   time.Duration // the promise, which nine in ten keep
	Exact  bool          // nothing but a hold can change it
}

// Forecast is a tournament that has not begun.
type Forecast struct {
	Length
	// A player gets from FewestGames to MostGames, apart from deciders and replays.
	FewestGames, MostGames int
}

// Played says how long the clocks of a match have run, or false if that is not known.
type Played func(*lobby.Match) (time.Duration, bool)

// Forecaster knows how one party's guests play. It is for one goroutine.
type Forecaster struct {
	weights [len(habits)]float64 // of each habit, adding up to 1
	known   map[kind]*[len(habits)]*lengths
}

// New returns a Forecaster that has learnt from a party's latest games between guests.
func New(l *lobby.Lobby, played Played) *Forecaster {
	f := &Forecaster{known: map[kind]*[len(habits)]*lengths{}}
	var (
		fit  [len(habits)]float64
		seen float64
	)
	for _, m := range l.Matches[max(0, len(l.Matches)-lobby.MaxMembers):] {
		lasted, known := played(m)
		if !known || m.Settings.Clock == nil || guestsIn(l, m) < 2 || m.Stage != lobby.Playing && !wasPlayedOut(m) {
			continue
		}
		for h := range habits {
			fit[h] += f.lengths(kindOf(m.Settings, 2), h).logLikelihood(lasted.Seconds(), m.Stage == lobby.Over)
		}
		if m.Stage == lobby.Over {
			seen++
		}
	}
	var total float64
	for h, habit := range habits {
		f.weights[h] = habit.prior * math.Exp((fit[h]-slices.Max(fit[:]))*mostEvidence/(mostEvidence+seen))
		total += f.weights[h]
	}
	for h := range habits {
		f.weights[h] /= total
	}
	return f
}

func wasPlayedOut(m *lobby.Match) bool {
	return m.Stage == lobby.Over && !m.WasStopped() && m.Reason != "abandoned"
}

func guestsIn(l *lobby.Lobby, m *lobby.Match) int {
	var pair Crowd
	for _, id := range m.Players {
		pair.Add(l.Member(id))
	}
	return pair.Guests
}

func (f *Forecaster) lengths(k kind, h int) *lengths {
	byHabit := f.known[k]
	if byHabit == nil {
		byHabit = new([len(habits)]*lengths)
		f.known[k] = byHabit
	}
	if byHabit[h] == nil {
		byHabit[h] = newLengths(k, habits[h])
	}
	return byHabit[h]
}

// habitAt returns the habit that a share of crowds are no slower than.
func (f *Forecaster) habitAt(share float64) int {
	for h, weight := range f.weights {
		if share -= weight; share < 0 {
			return h
		}
	}
	return len(habits) - 1
}

// Before forecasts a tournament of two or more, under settings that a lobby would start.
func (f *Forecaster) Before(settings lobby.Settings, crowd Crowd) Forecast {
	return f.before(settings, crowd, unlimited)
}

func (f *Forecaster) before(settings lobby.Settings, crowd Crowd, limit time.Duration) Forecast {
	e := planned(settings, crowd)
	forecast := Forecast{Length: f.length(e, limit)}
	legs := max(settings.Games, 1)
	switch settings.Format {
	case lobby.RoundRobin:
		forecast.FewestGames, forecast.MostGames = legs*(crowd.Size()-1), legs*(crowd.Size()-1)
	case lobby.Swiss:
		byes := crowd.Size() % 2 * ((e.rounds + crowd.Size() - 1) / crowd.Size())
		forecast.FewestGames, forecast.MostGames = legs*(e.rounds-byes), legs*e.rounds
	case lobby.Knockout:
		forecast.FewestGames, forecast.MostGames = legs, legs*len(e.bracket)
	default:
		forecast.FewestGames, forecast.MostGames = int(f.gamesInTime(e, .9)), int(math.Ceil(f.gamesInTime(e, .1)))
	}
	return forecast
}

// gamesInTime returns how many games a timed format gives each player, in a crowd that is slower than a share of others.
func (f *Forecaster) gamesInTime(e *evening, share float64) float64 {
	k := kindOf(e.settings, min(2, 1+2*max(e.crowd.Guests-1, 0)/e.crowd.Size(), e.crowd.Guests))
	perTable := e.timeLeft / (k.call() + f.lengths(k, f.habitAt(share)).mean)
	return perTable * 2 * float64(e.tables()) / float64(e.crowd.Size())
}

// During forecasts the rest of a lobby's running tournament. One that is held is taken to resume now.
func (f *Forecaster) During(l *lobby.Lobby, played Played, now time.Time) Length {
	return f.length(underWay(l, played, now), unlimited)
}

// length stops early, with a Most of unlimited, once it is plain that the promise would be over a limit.
func (f *Forecaster) length(e *evening, limit time.Duration) Length {
	if e.settings.Format.Timed() && e.settings.HardStop {
		return Length{seconds(e.timeLeft), seconds(e.timeLeft), true}
	}
	ends := make(spread, runs)
	r := run{evening: e, forecaster: f, random: rand.New(rand.NewPCG(2, 2))}
	over := 0
	for i := range ends {
		r.habit = f.habitAt(1 - (float64(i)+.5)/runs) // slowest first
		if ends[i] = r.end(); ends[i] > limit.Seconds() {
			over++
		}
		if float64(over) > (1-confidence)*runs {
			return Length{Most: unlimited}
		}
	}
	slices.Sort(ends)
	return Length{Likely: seconds(ends.at(.5)), Most: seconds(ends.at(confidence))}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
