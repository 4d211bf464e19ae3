//go:build linux

package main

import (
	"fmt"
	"time"
)

// byKind is one measure of each kind of server.
type byKind map[kind]samples

func (m byKind) add(k kind, value float64) { m[k] = append(m[k], value) }

// moves measures a move's cost with every room playing as fast as it can.
func (b *bench) moves() error {
	const warmUp, plies = 20, 200
	rooms := b.scaled(200)
	cost, size := byKind{}, byKind{}
	err := b.inTurns(b.rounds, []kind{relay, siam, optioned, pages}, func(s *subject) error {
		tables, err := s.open(rooms)
		defer tables.close()
		if err != nil {
			return err
		}
		if err := tables.together(func(t *table) error { return t.play(warmUp) }); err != nil {
			return err
		}
		began := time.Now()
		spent, err := b.cost(s, "moves", func() error {
			return tables.together(func(t *table) error { return t.play(plies) })
		})
		if err != nil {
			return err
		}
		b.profile(s, "allocs", "allocs")()
		moves := float64(rooms * plies)
		deliveries, wireBytes := tables.totals()
		cost.add(s.kind, spent/moves)
		size.add(s.kind, wireBytes/deliveries)
		b.say("moves, %s: %.1f µs a move, %.0f moves a second", s.kind, spent/moves, moves/time.Since(began).Seconds())
		return nil
	})
	if err != nil {
		return err
	}
	b.compare(fmt.Sprintf("Processor time per move of pages, %d rooms at full speed", rooms), "µs", cost[pages], cost[relay], 2)
	b.compare("… that ask only for options and presence", "µs", cost[optioned], cost[relay], 2)
	b.compare("… of plain programs", "µs", cost[siam], cost[relay], 1.6)
	b.bound("A move's diff on the wire, with clocks and frame header", "bytes", size[siam], 150)
	return nil
}
