//go:build linux

package main

import "fmt"

// commentary measures what it adds to a delivery. The difference is smaller than the
// machine's drift between two runs, so one server has two rooms, which move in turn.
func (b *bench) commentary() error {
	spectators := b.scaled(4000)
	cost := byKind{}
	var spoken samples
	script, err := contest(audienceWarmUp+audiencePlies, 0)
	if err != nil {
		return err
	}
	err = b.inTurns(b.rounds, []kind{siam}, func(s *subject) error {
		asking := *s
		asking.kind = commented
		tables := hall{s.newTable(0), asking.newTable(0)}
		defer tables.close()
		err := tables.together(func(t *table) error {
			t.script = script
			if err := t.seat(); err != nil {
				return err
			}
			if err := t.admit(spectators); err != nil {
				return err
			}
			return t.play(audienceWarmUp)
		})
		if err != nil {
			return err
		}
		welcomes, deliveries := tables[1].remarks.Load(), float64(audiencePlies*(spectators+2))
		var spent [2]float64
		for n := range 2 * audiencePlies {
			took, err := s.spentOn(func() error {
				return hall{tables[n%2]}.together(func(t *table) error { return t.play(1) })
			})
			if err != nil {
				return err
			}
			spent[n%2] += took / deliveries
		}
		cost.add(siam, spent[0])
		cost.add(commented, spent[1])
		spoken.add(100 * float64(tables[1].remarks.Load()-welcomes) / deliveries)
		b.say("commentary: %.2f µs a delivery, against %.2f µs", spent[1], spent[0])
		return nil
	})
	if err == nil {
		b.compare(fmt.Sprintf("Processor time per delivery to %d spectators with commentary, on %.0f%% of the moves, against those without", spectators, spoken.mean()),
			"µs", cost[commented], cost[siam], 1.1)
	}
	return err
}
