//go:build linux

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
	"siam/game"
)

const scriptLength = 400

// scripts are legal games in which no rock falls, made once so that the driver does no thinking.
var scripts = sync.OnceValue(func() (all [64][]string) {
	for i := range all {
		all[i] = extend(nil, game.Start(), scriptLength, rand.New(rand.NewPCG(uint64(i), 0)))
	}
	return all
})

// extend adds random moves that drop no rock to a script that has led to a position.
func extend(script []string, position game.Position, length int, random *rand.Rand) []string {
	var rules game.Rules
	for len(script) < length {
		move := client.RandomMove(random, rules, position)
		if next, outcome, err := rules.Play(position, move); err == nil && !outcome.Over {
			script, position = append(script, move.String()), next
		}
	}
	return script
}

// table is a room with a running clock, two players and perhaps spectators.
// One goroutine drives it, and its peers' readers report to it.
type table struct {
	subject *subject
	id      string
	script  []string
	peers   []*peer // the elephants, the rhinos, then the spectators
	ply     int     // how many moves have been sent

	arrived    chan time.Time // when the opponent got the latest move
	deliveries atomic.Int64
	wireBytes  atomic.Int64
	remarks    atomic.Int64          // commentary messages
	lost       atomic.Pointer[error] // why a connection first ended
	failed     atomic.Pointer[error] // what the server first got wrong
}

// each runs work(0) to work(n-1), at most width at a time, and starts no more after a failure.
func each(n, width int, work func(i int) error) error {
	var group errgroup.Group
	var failed atomic.Bool
	group.SetLimit(width)
	for i := 0; i < n && !failed.Load(); i++ {
		group.Go(func() error {
			err := work(i)
			if err != nil {
				failed.Store(true)
			}
			return err
		})
	}
	return group.Wait()
}

// hall is the tables of one measurement.
type hall []*table

// open seats n tables. The caller closes them, even after an error.
func (s *subject) open(n int) (hall, error) {
	tables := make(hall, n)
	for i := range tables {
		tables[i] = s.newTable(i)
	}
	return tables, each(n, 64, func(i int) error { return tables[i].seat() })
}

func (s *subject) newTable(number int) *table {
	return &table{subject: s, script: scripts()[number%len(scripts())], arrived: make(chan time.Time, 1)}
}

func (t *table) seat() (err error) {
	clock := client.Object{"clock": client.Object{"initialMs": 600_000, "incrementMs": 5000}}
	for side, name := range []string{"Ada", "Bo"} {
		p := &peer{table: t, side: side}
		t.peers = append(t.peers, p)
		if p.guest, err = t.subject.via.Renew(); err == nil && side == 0 {
			t.id, err = p.guest.NewRoom(clock)
		}
		if err == nil {
			err = p.join()
		}
		if err == nil {
			err = p.send(`{"type":"sit","side":"%s","name":%q}`, game.Side(side), name)
		}
		if err == nil {
			err = p.awaitAnswer()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *peer) join() error {
	if err := p.connect(""); err != nil {
		return err
	}
	return p.awaitAnswer()
}

// admit brings n spectators, before the first move.
func (t *table) admit(n int) error {
	first := len(t.peers)
	for range n {
		t.peers = append(t.peers, &peer{table: t, side: -1, guest: t.subject.via})
	}
	return each(n, 32, func(i int) (err error) {
		p := t.peers[first+i]
		if t.subject.isPage() { // a browser always has an identity
			if p.guest, err = p.guest.Renew(); err != nil {
				return err
			}
		}
		return p.join()
	})
}

// move plays the next move, and returns how long it took to reach the opponent.
func (t *table) move() (time.Duration, error) {
	sent := time.Now()
	if err := t.peers[t.ply%2].send(`{"type":"move","ply":%d,"move":%q}`, t.ply, t.script[t.ply]); err != nil {
		return 0, err
	}
	t.ply++
	select {
	case at := <-t.arrived:
		return at.Sub(sent), nil
	case <-time.After(wait.Patience):
		return 0, errors.Join(errors.New("a move never reached the opponent"), t.trouble())
	}
}

// play makes moves as fast as the opponent gets them.
func (t *table) play(moves int) error {
	for range moves {
		if _, err := t.move(); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) delivered(to *peer, ply, size int) {
	header := 2
	if size > 125 {
		header = 4
	}
	t.wireBytes.Add(int64(header + size))
	t.deliveries.Add(1)
	if to.side == 1-ply%2 {
		t.arrived <- time.Now()
	}
}

func (t *table) lose(err error) { t.lost.CompareAndSwap(nil, &err) }
func (t *table) fail(err error) { t.failed.CompareAndSwap(nil, &err) }

func (t *table) trouble() error {
	for _, err := range []*error{t.failed.Load(), t.lost.Load()} {
		if err != nil {
			return *err
		}
	}
	return nil
}

// settle waits until every peer has had every move. Anything lost is an error.
func (t *table) settle() error {
	want := int64(t.ply * len(t.peers))
	for began := time.Now(); t.trouble() == nil; time.Sleep(time.Millisecond) {
		got := t.deliveries.Load()
		if got == want {
			break
		}
		if time.Since(began) > wait.Patience {
			return fmt.Errorf("%d of %d deliveries came", got, want)
		}
	}
	return t.trouble()
}

func (h hall) close() {
	for _, t := range h {
		for _, p := range t.peers {
			p.close()
		}
	}
}

// together runs work on every table at once, and then checks its deliveries.
func (h hall) together(work func(*table) error) error {
	return each(len(h), len(h), func(i int) error {
		if err := work(h[i]); err != nil {
			return err
		}
		return h[i].settle()
	})
}

func (h hall) totals() (deliveries, wireBytes float64) {
	for _, t := range h {
		deliveries += float64(t.deliveries.Load())
		wireBytes += float64(t.wireBytes.Load())
	}
	return deliveries, wireBytes
}
