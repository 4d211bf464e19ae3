//go:build linux

package main

import (
	"errors"
	"fmt"
	"time"
)

// soak has rooms come and go at a steady rate, and watches the server's memory.
// The first third of the time does not count: idle rooms stay in memory for a
// while, so the server takes some minutes to reach its level.
func (b *bench) soak() error {
	const readings = 60
	perSecond := b.scaled(20)
	rooms := max(readings, int(b.soakTime.Seconds())*perSecond)
	var memory samples
	err := b.withEmpty(pages, func(s *subject) error {
		began := time.Now()
		for reading := range readings {
			first, next := reading*rooms/readings, (reading+1)*rooms/readings
			err := each(next-first, 256, func(i int) error {
				time.Sleep(time.Until(began.Add(b.soakTime * time.Duration(first+i) / time.Duration(rooms))))
				return s.newTable(first + i).comeAndGo()
			})
			_, resident, usageErr := s.usage()
			if err := errors.Join(err, usageErr); err != nil {
				return err
			}
			memory.add(resident / (1 << 20))
			if reading%3 == 2 {
				b.say("soak: %d rooms so far, %.1f MiB", next, memory[reading])
			}
		}
		b.profile(s, "soak", "heap?gc=1")()
		return nil
	})
	if err != nil {
		return err
	}
	b.compare(fmt.Sprintf("Memory in the last third of %s of %d rooms coming and going, against the middle third", b.soakTime, rooms),
		"MiB", memory[2*readings/3:], memory[readings/3:2*readings/3], 1.05)
	return nil
}

// comeAndGo is a room's whole life: two players, two spectators, a game, and everyone leaves.
func (t *table) comeAndGo() error {
	defer hall{t}.close()
	for _, step := range []func() error{
		t.seat,
		func() error { return t.admit(2) },
		func() error { return t.play(20) },
		t.settle,
		func() error { return t.peers[0].send(`{"type":"resign"}`) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
