//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"siam/game"
	"siam/game/engine"
)

// The first moves also make the engine build its tables, once for the process.
const audienceWarmUp, audiencePlies = 2, 40

// audience measures what a spectator costs: idle, and for each move delivered.
func (b *bench) audience() error {
	const (
		warmUp, plies = audienceWarmUp, audiencePlies
		// idleTime lets every connection go through a heartbeat.
		idleTime = 8 * time.Second
	)
	spectators := b.scaled(4000)
	memory, single, burst := byKind{}, byKind{}, byKind{}
	script, err := contest(warmUp+plies, warmUp+2*plies)
	if err != nil {
		return err
	}
	err = b.inTurns(b.rounds, []kind{relay, siam, optioned, pages}, func(s *subject) error {
		tables, err := s.open(1)
		defer tables.close()
		if err != nil {
			return err
		}
		tables[0].script = script
		_, empty, err := s.usage()
		if err != nil {
			return err
		}
		if err := tables[0].admit(spectators); err != nil {
			return err
		}
		if s.isPage() {
			if err := tables[0].heartbeat(); err != nil {
				return err
			}
		}
		time.Sleep(time.Duration(min(b.scale, 1) * float64(idleTime)))
		_, full, err := s.usage()
		if err != nil {
			return err
		}
		b.profile(s, "idle", "heap?gc=1")()

		// perDelivery waits for everyone after each run of moves. With runs of
		// one, no two moves can share a packet.
		perDelivery := func(name string, run int) (float64, error) {
			spent, err := b.cost(s, name, func() error {
				return each(plies/run, 1, func(int) error {
					return tables.together(func(t *table) error { return t.play(run) })
				})
			})
			return spent / float64(plies*(spectators+2)), err
		}
		if err := tables.together(func(t *table) error { return t.play(warmUp) }); err != nil {
			return err
		}
		alone, err := perDelivery("delivery", 1)
		if err != nil {
			return err
		}
		inRuns, err := perDelivery("burst", 10)
		if err != nil {
			return err
		}
		kib := (full - empty) / 1024 / float64(spectators)
		memory.add(s.kind, kib)
		single.add(s.kind, alone)
		burst.add(s.kind, inRuns)
		b.say("audience, %s: %.1f KiB a spectator, %.2f µs a delivery, %.2f µs in runs", s.kind, kib, alone, inRuns)
		return nil
	})
	if err != nil {
		return err
	}
	b.compare(fmt.Sprintf("Processor time per delivery to %d pages, one move at a time", spectators), "µs", single[pages], single[relay], 0.8)
	b.compare("… that ask only for options and presence", "µs", single[optioned], single[relay], 0.8)
	b.compare("… to plain programs", "µs", single[siam], single[relay], 0.75)
	b.compare("… to plain programs, ten moves in quick succession", "µs", burst[siam], burst[relay], 0)
	b.compare("Memory per idle spectator's page, after a heartbeat", "KiB", memory[pages], memory[relay], 0.55)
	b.compare("… that asks only for options and presence", "KiB", memory[optioned], memory[relay], 0.55)
	b.compare("… per plain program", "KiB", memory[siam], memory[relay], 0.6)
	return nil
}

// contest is a script that opens with so many plies of a game between two computers,
// which is then nearly over. Random moves would give commentary little to say.
func contest(plies, length int) ([]string, error) {
	const level, unplayed = 3, 4
	var rules game.Rules
	for seed := uint64(0); ; seed++ {
		random, positions := rand.New(rand.NewPCG(seed, 0)), []game.Position{game.Start()}
		var script []string
		var outcome game.Outcome
		for !outcome.Over && len(script) < plies+unplayed {
			move, err := engine.Play(context.Background(), rules, positions, level, random.Uint64(), 0)
			if err != nil {
				return nil, err
			}
			var next game.Position
			if next, outcome, err = rules.Play(positions[len(script)], move); err != nil {
				return nil, err
			}
			script, positions = append(script, move.String()), append(positions, next)
		}
		if outcome.Over && len(script) > plies {
			return extend(script[:plies], positions[plies], length, random), nil
		}
	}
}

// heartbeat has every peer ping once, as a page does every few seconds.
func (t *table) heartbeat() error {
	return each(len(t.peers), 32, func(i int) error { return t.peers[i].ping() })
}
