//go:build linux

package main

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

// partyBeat is longer than the pause between a party's messages, so that each result gets its own.
const partyBeat = 300 * time.Millisecond

// party measures what one result costs in a Swiss, with phones that ask for changes as pages do, and with programs that take whole fields.
func (b *bench) party() error {
	guests := max(4, b.scaled(200))
	cost, traffic := byKind{}, byKind{}
	err := b.inTurns(b.rounds, []kind{pages, siam}, func(s *subject) error {
		p := &party{}
		defer p.close()
		if err := p.open(s, guests); err != nil {
			return err
		}
		games, err := p.start()
		if err != nil {
			return err
		}
		games = games[:min(len(games)/2, 30)]
		before := p.bytes.Load()
		spent, err := b.cost(s, "party", func() error {
			return each(len(games), 1, func(i int) error { return p.decide(games[i]) })
		})
		cost.add(s.kind, spent/1000/float64(len(games)))
		traffic.add(s.kind, float64(p.bytes.Load()-before)/float64(len(games)*guests))
		return err
	})
	if err == nil {
		b.compare(fmt.Sprintf("Processor time per result in a party of %d pages, against whole fields", guests), "ms", cost[pages], cost[siam], 0)
		b.compare("… bytes to each phone", "bytes", traffic[pages], traffic[siam], 0)
	}
	return err
}

// party is a party whose guests listen and do nothing else.
type party struct {
	id              string
	host            client.Guest
	phones          []func() error // each closes one
	bytes, messages atomic.Int64
}

type partyGame struct {
	ID      int
	Players struct{ E int }
}

func (p *party) command(who client.Guest, command client.Object) error {
	return who.Call("POST", "/api/parties/"+p.id+"/commands", command, new(client.Object))
}

func (p *party) open(s *subject, guests int) (err error) {
	var made struct{ ID string }
	if p.host, err = s.via.Renew(); err == nil {
		err = p.host.Call("POST", "/api/parties", client.Object{}, &made)
	}
	p.id = made.ID
	for i := 0; i < guests && err == nil; i++ {
		err = p.admit(s, fmt.Sprint("Guest ", i))
	}
	return err
}

func (p *party) admit(s *subject, name string) error {
	guest, err := s.via.Renew()
	if err == nil {
		err = p.command(guest, client.Object{"type": "join", "name": name})
	}
	if err != nil {
		return err
	}
	ws, err := guest.DialRaw("/ws/parties/" + p.id + map[kind]string{pages: "?with=changes"}[s.kind])
	if err != nil {
		return err
	}
	p.phones = append(p.phones, ws.CloseNow)
	go func() {
		for {
			_, data, err := ws.Read(context.Background())
			if err != nil {
				return
			}
			p.bytes.Add(int64(len(data)))
			p.messages.Add(1)
		}
	}()
	return nil
}

// start returns the first round's games.
func (p *party) start() ([]partyGame, error) {
	var state struct{ Games []partyGame }
	err := p.tell(client.Object{"type": "start", "settings": client.Object{"format": "swiss", "rounds": 3, "clock": client.Object{"initialMs": 180_000}}})
	if err == nil {
		err = p.host.Call("GET", "/api/parties/"+p.id, nil, &state)
	}
	return state.Games, err
}

func (p *party) decide(game partyGame) error {
	return p.tell(client.Object{"type": "forfeit", "game": game.ID, "member": game.Players.E})
}

// tell gives a command as the host, and waits until every phone has heard something.
func (p *party) tell(command client.Object) error {
	want := p.messages.Load() + int64(len(p.phones))
	if err := p.command(p.host, command); err != nil {
		return err
	}
	time.Sleep(partyBeat)
	if !wait.Until(func() bool { return p.messages.Load() >= want }) {
		return fmt.Errorf("%d phones never heard of %v", want-p.messages.Load(), command)
	}
	return nil
}

func (p *party) close() {
	for _, hangUp := range p.phones {
		_ = hangUp()
	}
}
