//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// school is the address that the first honest players share with some of the loops.
const school, schoolTables = "192.0.2.1", 75

// abuse measures honest games under the default limits: alone, and then beside
// every kind of looping client at once.
func (b *bench) abuse() error {
	games := b.scaled(200)
	var calm, whole, first, later, refused, memory samples
	err := b.inTurns(b.rounds, []kind{siam}, func(s *subject) error {
		long, err := s.longHistory(b.scaled(30_000))
		if err == nil {
			err = s.restartWithLimits()
		}
		if err != nil {
			return err
		}
		tables := make(hall, games)
		for i := range tables {
			address := fmt.Sprintf("10.0.%d.%d", i/256, i%256)
			if i < b.scaled(schoolTables) {
				address = school
			}
			tables[i] = s.from(address).newTable(i)
		}
		defer tables.close()
		if err := each(games, 64, func(i int) error { return tables[i].seat() }); err != nil {
			return err
		}

		refusals := 0
		// play has two halves, and returns the p99 of the whole and of each.
		play := func(name string) (p99 float64, halves samples, err error) {
			stop := tables.keepBrowsing()
			defer func() {
				for _, refusal := range stop() {
					b.say("%s: an honest player got %v", name, refusal)
					refusals++
				}
			}()
			var all samples
			for _, half := range []string{name, name + "-later"} {
				times, err := b.steadyPlay(s, tables, half)
				if err != nil {
					return 0, nil, err
				}
				all.add(times...)
				halves.add(times.quantile(0.99))
			}
			return all.quantile(0.99), halves, nil
		}
		_, alone, err := play("calm")
		if err != nil {
			return err
		}
		// The disk may still be busy with the long history, and a slow baseline would flatter the ratios.
		calm.add(slices.Min(alone))
		stop, err := b.startLoops(s, long)
		if err != nil {
			return err
		}
		p99, halves, err := play("abuse")
		if err != nil {
			return errors.Join(err, stop())
		}
		whole.add(p99)
		first.add(halves[0])
		later.add(halves[1])
		_, resident, err := s.usage()
		refused.add(float64(refusals))
		memory.add(resident / (1 << 20))
		return errors.Join(err, stop())
	})
	if err != nil {
		return err
	}
	b.bound(fmt.Sprintf("Refusals to the players of %d games, beside every looping client", games), "requests", refused, 0)
	b.compare("… their p99 from move to opponent, against a calm run", "ms", whole, calm, 2)
	b.compare("… in the first half alone, in which the loops start", "ms", first, calm, 2)
	b.compare("… in the second half alone", "ms", later, calm, 2)
	b.bound("Memory under that load", "MiB", memory, 1024)
	return nil
}

// from is the same server, for clients that it takes to be at an address.
func (s *subject) from(address string) *subject {
	seen := *s
	seen.via.Header = http.Header{"X-Forwarded-For": {address}}
	return &seen
}

func (s *subject) restartWithLimits() error {
	s.Kill()
	s.line = slices.DeleteFunc(s.line, func(arg string) bool { return strings.HasPrefix(arg, "-rate-limit") })
	s.line = append(s.line, "-trusted-proxies", "127.0.0.0/8")
	return s.start()
}

// longHistory stores a running game with about so many events, and returns its room.
func (s *subject) longHistory(events int) (string, error) {
	id, players, err := s.via.SeatPair()
	defer closeAll(players)
	if err == nil {
		err = players[0].Move(scripts()[0][0])
	}
	for n := 0; n < events && err == nil; n++ {
		if err = players[0].Send(client.Object{"type": "chat", "text": fmt.Sprint("Line ", n)}); err == nil {
			_, err = players[0].Await("chat")
		}
	}
	return id, err
}

// startLoops runs the looping clients at the lowest priority. They stand for other
// machines, so they get only the processor time that the server and the players leave.
func (b *bench) startLoops(s *subject, long string) (stop func() error, err error) {
	line := slices.Concat(b.whenIdle, []string{b.loops, "-server", s.via.URL, "-school", school, "-room", long, "-scale", fmt.Sprint(b.scale)})
	loops, err := server.Spawn(server.Command(line[0], line[1:]...), server.HasSpoken)
	if err != nil {
		return nil, err
	}
	return func() error {
		if err := loops.Terminate(); err != nil {
			return fmt.Errorf("the loops: %w\n%s", err, &loops.Stderr)
		}
		b.say("abuse, %s", &loops.Stdout)
		return nil
	}, nil
}

func closeAll(conns []*client.Conn) {
	for _, conn := range conns {
		conn.Close()
	}
}

// keepBrowsing has the players take turns to load their room's page, until it is stopped.
func (h hall) keepBrowsing() (stop func() (refusals []error)) {
	ctx, cancel := context.WithCancel(context.Background())
	var refusals []error
	var browsing sync.WaitGroup
	browsing.Go(func() {
		for n := 0; ctx.Err() == nil; n++ {
			t := h[n/2%len(h)]
			if err := t.peers[n%2].guest.Call("GET", "/r/"+t.id, nil, nil); err != nil {
				refusals = append(refusals, err)
			}
			time.Sleep(50 * time.Millisecond)
		}
	})
	return func() []error {
		cancel()
		browsing.Wait()
		return refusals
	}
}
