//go:build linux

package main

import (
	"fmt"
	"time"
)

// audience measures what a spectator costs: idle, and for each move delivered.
func (b *bench) audience() error {
	const (
		plies = 40
		// idleTime lets every connection go through a heartbeat.
		idleTime = 8 * time.Second
	)
	spectators := b.scaled(4000)
	memory, single, burst := byKind{}, byKind{}, byKind{}
	err := b.inTurns(b.rounds, []kind{relay, siam, pages}, func(s *subject) error {
		tables, err := s.open(1)
		defer tables.close()
		if err != nil {
			return err
		}
		_, empty, err := s.usage()
		if err != nil {
			return err
		}
		if err := tables[0].admit(spectators); err != nil {
			return err
		}
		if s.kind == pages {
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
	b.compare(fmt.Sprintf("Processor time per delivery, %d spectators, one move at a time", spectators), "µs", single[siam], single[relay], 1.2)
	b.compare("… with pages as clients", "µs", single[pages], single[relay], 0)
	b.compare("… ten moves in quick succession", "µs", burst[siam], burst[relay], 0)
	b.compare("Memory per idle spectator", "KiB", memory[siam], memory[relay], 0.6)
	b.compare("… with pages as clients", "KiB", memory[pages], memory[relay], 0)
	return nil
}

// heartbeat has every peer ping once, as a page does every few seconds.
func (t *table) heartbeat() error {
	return each(len(t.peers), 32, func(i int) error { return t.peers[i].ping() })
}
