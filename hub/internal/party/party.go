// Package party runs the parties. One goroutine owns each: it has the lobby
// decide, writes the events to the journal, opens and stops the rooms that they
// call for, and only then tells the listeners. It hears from its rooms through
// a mailbox, so no room ever waits on it.
package party

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/actor"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
)

const (
	loadTimeout = 10 * time.Second
	retryPause  = time.Second
	// maxVersion bounds the time that a party takes to load. Past it, only the host is heard.
	maxVersion = 200_000
)

// party is owned by the goroutine that actor gives it.
type party struct {
	config  *Config
	home    *actor.Actor[*party]
	lobby   *lobby.Lobby
	index   store.Index // as this goroutine last wrote it
	random  *rand.Rand
	guesses *rate.Limiter // wrong rejoin codes

	mailbox  *mailbox
	tables   map[*lobby.Match]*openRoom
	audience audience

	// interrupted is set by loading and by a failed write. Guests could not
	// act meanwhile, so their deadlines start again.
	interrupted bool
	retry       time.Time // after a failure, nothing is tried unasked before it
}

func (g *Registry) load(id string, home *actor.Actor[*party]) (*party, error) {
	ctx, cancel := context.WithTimeout(home.Context(), loadTimeout)
	defer cancel()
	kind, events, err := g.config.Journal.Load(ctx, id)
	if errors.Is(err, store.ErrNotFound) || err == nil && kind != Kind {
		return nil, ErrNoParty
	} else if err != nil {
		return nil, err
	}
	p := &party{
		config: &g.config, home: home, lobby: lobby.New(id), interrupted: true,
		random:   rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		guesses:  rate.NewLimiter(rate.Every(guessPause), guessBurst),
		tables:   map[*lobby.Match]*openRoom{},
		audience: newAudience(),
	}
	for _, stored := range events {
		if err := p.lobby.Apply(stored); err != nil {
			return nil, err
		}
	}
	p.recallRooms()
	p.mailbox = g.config.Mail.open(id, home)
	return p, nil
}

// Tend makes the pairings and results that are due, and tells the listeners.
func (p *party) Tend(now time.Time) time.Time {
	p.audience.forget(now)
	if !now.Before(p.retry) {
		p.retry = time.Time{}
		if err := p.settle(now); err != nil && p.home.Context().Err() == nil {
			p.config.Log.Error("a party is held up", "party", p.lobby.ID, "error", err)
			p.retry = time.Now().Add(retryPause)
		}
	}
	return actor.Earliest(p.audience.forget(now), p.retry, p.lobby.NextDeadline(now), p.broadcast(time.Now()))
}

// Idle is true when nobody looks and no tournament is under way. The results of
// friendly games can wait until the party is next loaded.
func (p *party) Idle() bool {
	return len(p.audience.listeners) == 0 && !isAwake(p.lobby) && p.retry.IsZero()
}

// Leave closes the sockets with a code that says whether to come back.
func (p *party) Leave(why error) {
	for l := range p.audience.listeners {
		l.conn.Close(room.CloseCode(why), "")
	}
	p.config.Mail.close(p.lobby.ID, p.mailbox)
}

// settle goes round between the rooms and the lobby until neither has more to say.
func (p *party) settle(now time.Time) error {
	if err := p.carryOn(now); err != nil {
		return err
	}
	for {
		// One room's trouble must not stop the pairings of the others.
		events, trouble := p.tendRooms(now)
		if len(events) == 0 {
			events = p.lobby.Due(p.moment(now))
		}
		if len(events) == 0 {
			return errors.Join(trouble, p.updateIndex())
		}
		if err := p.commit(events, now); err != nil {
			return err
		}
	}
}

// carryOn ends an interruption.
func (p *party) carryOn(now time.Time) error {
	if !p.interrupted {
		return nil
	}
	err := p.commit(p.lobby.Restarted(), now)
	p.interrupted = err != nil
	return err
}

func (p *party) moment(now time.Time) lobby.Moment {
	return lobby.Moment{Now: now, Present: p.isPresent, NewRoom: guest.NewPlace, Random: p.random}
}

// act carries out a command, and returns the secret that it issued, if any.
func (p *party) act(who guest.ID, c lobby.Command) (string, error) {
	now, secret := time.Now(), newSecret(c.Type)
	if secret != "" {
		c.Secret = secret
	}
	switch {
	case p.lobby.Version >= maxVersion && !p.lobby.IsHost(who):
		return "", refusal.NotAllowed.Saying("partyrefusal.worn")
	case c.Type == "rejoin" && p.guesses.TokensAt(now) < 1:
		return "", refusal.RateLimited.Saying("partyrefusal.guesses")
	}
	if err := p.carryOn(now); err != nil {
		return "", refusalFor(err)
	}
	events, err := p.lobby.Decide(who, c, p.moment(now))
	if err != nil {
		if c.Type == "rejoin" {
			p.guesses.AllowN(now, 1)
		}
		return "", err
	}
	if err := p.commit(events, now); err != nil {
		return "", refusalFor(err)
	}
	p.audience.saw(who, now)
	return secret, nil
}

func refusalFor(writing error) error {
	if errors.Is(writing, store.ErrUncertain) {
		return refusal.Unavailable.New("uncertain")
	}
	return refusal.Unavailable.New("notSaved")
}

// commit stores events, and then makes them the party's state.
func (p *party) commit(events []lobby.Event, now time.Time) error {
	if len(events) == 0 {
		return nil
	}
	write := store.Write{Stream: p.lobby.ID, Expect: p.lobby.Version, Events: encode(events, now)}
	if err := p.write(write); err != nil {
		return err
	}
	for _, stored := range write.Events {
		if err := p.lobby.Apply(stored); err != nil {
			p.home.Stop(err)
			return err
		}
	}
	p.audience.stale = true
	return nil
}

func (p *party) write(w store.Write) error {
	err := p.config.Journal.Append(p.home.Context(), w)
	if errors.Is(err, store.ErrConflict) {
		p.home.Stop(actor.ErrEvicted)
	}
	p.interrupted = p.interrupted || err != nil
	return err
}

func encode(events []lobby.Event, now time.Time) [][]byte {
	stored := make([][]byte, len(events))
	for i, event := range events {
		stored[i] = lobby.Encode(event, now)
	}
	return stored
}
