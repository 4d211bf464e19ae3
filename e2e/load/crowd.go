//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
	"siam/game"
)

// crowd measures how long a move takes to reach the opponent on a full server,
// then the same with the computer thinking, then the return from a crash.
func (b *bench) crowd() error {
	games, spectators := b.scaled(5000), b.scaled(5000)
	p99, memory := byKind{}, byKind{}
	var thinking, back samples
	err := b.inTurns(b.rounds, []kind{relay, siam}, func(s *subject) error {
		tables, err := s.open(games + 1)
		defer tables.close()
		if err == nil {
			err = tables[0].admit(spectators)
		}
		if err != nil {
			return err
		}
		calm, err := b.steadyPlay(s, tables, "crowd")
		if err != nil {
			return err
		}
		_, resident, err := s.usage()
		p99.add(s.kind, calm.quantile(0.99))
		memory.add(s.kind, resident/(1<<20))
		if err != nil || s.kind == relay {
			return err
		}

		stop := keepBotsThinking(s)
		busy, err := b.steadyPlay(s, tables, "bots")
		botMoves, botErr := stop()
		if err := errors.Join(err, botErr); err != nil {
			return err
		}
		thinking.add(busy.quantile(0.99))

		took, err := tables.crashAndReturn(s)
		back.add(took.Seconds())
		b.say("crowd, siam: the computer made %d moves; after a crash all were back in %.1f s", botMoves, took.Seconds())
		return err
	})
	if err != nil {
		return err
	}
	above := p99[siam].mean() - p99[relay].mean()
	b.rows = append(b.rows, row{
		what: fmt.Sprintf("p99 from move to opponent, %d games and %d spectators, nothing lost", games, spectators),
		siam: p99[siam].in("ms"), baseline: p99[relay].in("ms"), outcome: fmt.Sprintf("%+.1f ms", above),
		target: "≤ +20 ms", met: above <= 20,
	})
	b.compare("… with every bot thinking, against Siam without", "ms", thinking, p99[siam], 2)
	b.compare("Memory under that load", "MiB", memory[siam], memory[relay], 0)
	b.bound(fmt.Sprintf("From `kill -9` until all %d clients are back", 2*(games+1)+spectators), "s", back, 15)
	return nil
}

// steadyPlay has each table move every five seconds, from a moment of its own,
// and returns the moves' times in milliseconds.
func (b *bench) steadyPlay(s *subject, tables hall, name string) (samples, error) {
	const plies = 4
	pause := time.Duration(min(1, 10*b.scale) * float64(5*time.Second))
	var mu sync.Mutex
	var times samples
	runtime.GC() // now, so that the driver's collector rests during the play
	began := time.Now()
	spent, err := b.cost(s, name, func() error {
		return tables.together(func(t *table) error {
			first := began.Add(rand.N(pause))
			for i := range plies {
				time.Sleep(time.Until(first.Add(time.Duration(i) * pause)))
				took, err := t.move()
				if err != nil {
					return err
				}
				mu.Lock()
				times.add(took.Seconds() * 1000)
				mu.Unlock()
			}
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	b.say("%s, %s: median %.1f ms, p99 %.1f ms, worst %.1f ms, using %.2f cores", name, s.kind,
		times.quantile(0.5), times.quantile(0.99), times.quantile(1), spent/float64(time.Since(began).Microseconds()))
	return times, nil
}

// keepBotsThinking plays more games against the strongest level than the server
// has cores, answering each move at once, until it is stopped. It returns once
// the computer has moved.
func keepBotsThinking(s *subject) (stop func() (moves int64, err error)) {
	ctx, cancel := context.WithCancel(context.Background())
	var moves atomic.Int64
	done := make(chan error, 1)
	go func() {
		rooms := 16 * runtime.NumCPU()
		done <- each(rooms, rooms, func(i int) error {
			for random := rand.New(rand.NewPCG(uint64(i), 1)); ; {
				if err := playBot(ctx, s, random, &moves); ctx.Err() != nil {
					return nil
				} else if err != nil {
					return err
				}
			}
		})
	}()
	wait.Until(func() bool { return moves.Load() > 0 || len(done) > 0 })
	return func() (int64, error) {
		cancel()
		err := <-done
		if err == nil && moves.Load() == 0 {
			err = errors.New("the computer never moved")
		}
		return moves.Load(), err
	}
}

func playBot(ctx context.Context, s *subject, random *rand.Rand, moves *atomic.Int64) error {
	conn, err := s.via.EnterNewRoom()
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, conn.Close)()
	if err := errors.Join(conn.Sit("r", "Ada"), conn.Send(`{"type":"bot","side":"e","level":5}`)); err != nil {
		return err
	}
	for {
		state, err := conn.AwaitState("the computer's move", func(s client.State) bool { return s.Position.Turn() == game.Rhinos || s.Result != nil })
		if err != nil || state.Result != nil {
			return err
		}
		moves.Add(1)
		err = conn.Move(client.RandomMove(random, state.Rules, state.Position).String())
		if refusal, ok := errors.AsType[*client.Refusal](err); ok && refusal.Code == "not_playing" {
			return nil // its last move won
		} else if err != nil {
			return err
		}
	}
}

// crashAndReturn kills the server and starts it again, and every peer dials at
// once. A peer is back when its room has answered it. Each table then plays on.
func (h hall) crashAndReturn(s *subject) (time.Duration, error) {
	began := time.Now()
	s.Kill()
	h.close()
	var peers []*peer
	for _, t := range h {
		peers = append(peers, t.peers...)
	}
	if err := s.start(); err != nil {
		return 0, err
	}
	if err := each(len(peers), len(peers), func(i int) error { return peers[i].comeBack(began) }); err != nil {
		return 0, err
	}
	took := time.Since(began)
	for _, t := range h {
		t.lost.Store(nil)
	}
	return took, h.together(func(t *table) error { return t.play(1) })
}

func (p *peer) comeBack(since time.Time) error {
	for {
		err := p.connect(fmt.Sprint("since=", p.v))
		if err == nil {
			err = p.ping()
		}
		if err == nil || time.Since(since) > wait.Patience {
			return err
		}
		p.close()
		time.Sleep(rand.N(time.Second))
	}
}
