package forecast

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/party/lobby"
)

var (
	evenings = flag.Int("evenings", 0, "simulate this many evenings, with the engine's level 4 among the players, in place of a quick few")
	tempo    = flag.Float64("tempo", 1, "how many times longer than usual the simulated guests think")
)

// tally is how some promises turned out.
type tally struct {
	kept int
	used []float64 // of each, the share of the promised time that was needed
}

func (y *tally) add(promised, needed time.Duration) {
	if needed <= promised {
		y.kept++
	}
	y.used = append(y.used, needed.Seconds()/promised.Seconds())
}

func (y *tally) keptShare() float64 { return float64(y.kept) / float64(len(y.used)) }

func (y *tally) usedAt(share float64) float64 {
	return spread(slices.Sorted(slices.Values(y.used))).at(share)
}

func pick[T any](c *club, choices ...T) T { return choices[c.random.IntN(len(choices))] }

// someSettings are as the host's page might send them, but that a timed format plays its last games out, which is the harder case.
func (c *club) someSettings(format lobby.Format, players int) lobby.Settings {
	s := lobby.Settings{Format: format, Clock: new(pick(c, offeredClocks[1:]...)), Repetition: true}
	if c.random.IntN(3) == 0 {
		s.Rules = pick(c, game.Presets()[2:]...).Rules
	}
	s.FairStart = len(engine.FairStarts(s.Rules)) > 0
	if format.Timed() {
		s.Minutes = pick(c, 20, 30, 45)
	} else {
		s.Games = pick(c, 1, 2)
	}
	if format == lobby.Swiss {
		s.Rounds = SwissRounds(players)
	}
	return s
}

func TestNineEveningsInTenEndByTheTimePromised(t *testing.T) {
	count, games := 200, &library{10, map[lesson]playedGame{}}
	crowds := [][]int{{1, 1, 2}, {1, 2, 3}, {2, 3}}
	if *evenings > 0 {
		count, games.variety, crowds = *evenings, 20, append(crowds, []int{2, 3, 4})
	}
	tallies, gamesAsSaid := map[string]*tally{}, 0
	note := func(promised, needed time.Duration, names ...string) {
		for _, name := range names {
			if tallies[name] == nil {
				tallies[name] = &tally{}
			}
			tallies[name].add(promised, needed)
		}
	}
	formats := []lobby.Format{lobby.Swiss, lobby.Knockout, lobby.RoundRobin, lobby.Arena, lobby.WinnerStays}
	for seed := range count {
		c, format := newClub(t, uint64(seed), games), formats[seed%len(formats)]
		crowd, levels := Crowd{4 + c.random.IntN(21), pick(c, 0, 0, 1, 3)}, pick(c, crowds...)
		if format == lobby.RoundRobin {
			crowd.Guests = 3 + c.random.IntN(8)
		}
		c.fill(crowd, levels, *tempo*c.around(.25))
		settings, start := c.someSettings(format, crowd.Size()), c.now
		before := New(c.Lobby, c.played).Before(settings, crowd)
		c.do(host, lobby.Command{Type: "start", Settings: new(settings.Wire())})

		c.runUntil(start.Add(before.Likely / 2))
		var revised time.Time
		if c.Running() != nil {
			revised = New(c.Lobby, c.played).During(c.Lobby, c.played, c.now).EndsBy(c.now)
		}
		if c.runUntil(start.Add(24 * time.Hour)); c.Running() != nil {
			t.Fatalf("evening %d never ends", seed)
		}

		group := "scheduled"
		if format.Timed() {
			group = "timed"
			games := 0
			rows, _ := c.Standings(c.Current)
			for _, row := range rows {
				if c.Member(lobby.MemberID(row.Player)).Bot == 0 {
					games += row.Games()
				}
			}
			if games >= before.FewestGames*crowd.Guests && games <= before.MostGames*crowd.Guests {
				gamesAsSaid++
			}
		} else {
			note(before.EndsBy(start).Sub(start), c.now.Sub(start), fmt.Sprint("scheduled, levels ", levels), "scheduled, "+string(format))
		}
		note(before.EndsBy(start).Sub(start), c.now.Sub(start), group)
		note(before.Likely, c.now.Sub(start), group+", against the likely end")
		if !revised.IsZero() {
			note(revised.Sub(start), c.now.Sub(start), group+", revised halfway")
		}
	}

	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		y := tallies[name]
		t.Logf("%-36s %4d evenings, %5.1f%% on time; of the time promised, half use %3.0f%% and 99 in 100 at most %3.0f%%",
			name, len(y.used), 100*y.keptShare(), 100*y.usedAt(.5), 100*y.usedAt(.99))
	}
	asSaid := float64(gamesAsSaid) / float64(len(tallies["timed"].used))
	if t.Logf("timed: the guests' mean count of games is in the range forecast on %.0f%% of evenings", 100*asSaid); asSaid < .7 {
		t.Error("want seven in ten")
	}
	if *tempo != 1 {
		return // the promise is for the usual tempo
	}
	for name, leastUsed := range map[string]float64{"scheduled": .5, "scheduled, revised halfway": .7, "timed": .75, "timed, revised halfway": .75} {
		if y := tallies[name]; y.keptShare() < .9 || y.usedAt(.5) < leastUsed {
			t.Errorf("%s: want nine in ten on time, and half to use %.0f%% of the time promised", name, 100*leastUsed)
		}
	}
}
