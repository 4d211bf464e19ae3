//go:build linux

package main

import (
	"errors"
	"fmt"

	"siam/e2e/internal/client"
)

// fallback measures a move's cost when pages poll over plain HTTP, beside the same pages on WebSockets.
func (b *bench) fallback() error {
	const plies = 100
	rooms := b.scaled(100)
	var polled, socketed samples
	err := b.inTurns(b.rounds, []kind{pages, polling}, func(s *subject) error {
		tables, err := s.open(rooms)
		defer tables.close()
		if err != nil {
			return err
		}
		into, work := &socketed, func() error { return tables.together(func(t *table) error { return t.play(plies) }) }
		if s.kind == polling {
			tables.close()
			into, work = &polled, func() error { return each(rooms, rooms, func(i int) error { return tables[i].playByPolling(plies) }) }
		}
		spent, err := b.cost(s, "fallback", work)
		into.add(spent / float64(rooms*plies))
		return err
	})
	if err == nil {
		b.compare(fmt.Sprintf("Processor time per move of pages that poll, %d rooms, against pages on WebSockets", rooms), "µs", polled, socketed, 0)
	}
	return err
}

// playByPolling has each player hold a request for news, as a page does, and post its moves beside it.
func (t *table) playByPolling(plies int) error {
	var pollers [2]*client.Poller
	for side := range pollers {
		var err error
		if pollers[side], err = t.peers[side].guest.Poll("/ws/" + t.id + "/poll?with=" + pagesAskFor); err != nil {
			return err
		}
	}
	return each(2, 2, func(side int) (err error) {
		p := pollers[side]
		for ply := 0; ply < plies && err == nil; ply++ {
			if ply%2 == side {
				err = p.Send(client.Object{"type": "move", "ply": ply, "move": t.script[ply]})
			}
			answer, awaitErr := p.Await("moved", "error")
			if err = errors.Join(err, awaitErr); answer.Type == "error" {
				err = fmt.Errorf("the server said %s", answer.Field("message"))
			}
		}
		return err
	})
}
