// Package party runs the parties. One goroutine owns each: it has the lobby
// decide, writes the events to the journal, opens and stops the rooms that they
// call for, and only then tells the listeners. It hears from its rooms through
// an inbox, so no room ever waits on it.
package party

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/share"
	"siam/hub/internal/stream"
	"siam/hub/internal/stream/event"
)

// Streams is how parties are journalled.
var Streams = &stream.Kind[*lobby.Lobby, lobby.Change]{Name: lobby.Kind, Codec: lobby.Codec, New: lobby.New, Missing: ErrNoParty, Relist: true}

// party is owned by its actor's goroutine.
type party struct {
	config  *Config
	actor   *actor.Actor[*party]
	stream  *stream.Stream[*lobby.Lobby, lobby.Change]
	lobby   *lobby.Lobby // the stream's value, whose pointers hold until the next commit
	random  *rand.Rand
	guesses guesses
	shares  shares

	inbox     *inbox
	rooms     map[int]*openRoom // by match
	audience  audience
	network   *network
	probing   probing
	outlook   outlook
	attention attention
	places    places

	retry clock.Pause // after a failure, nothing is tried unasked during it
}

func (c *Config) load(id string, a *actor.Actor[*party]) (*party, error) {
	s, err := Streams.Load(&c.Config, a, id, nil)
	if err != nil {
		return nil, err
	}
	p := &party{
		config: c, actor: a, stream: s, lobby: s.Value(),
		random:   rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		guesses:  newGuesses(),
		rooms:    map[int]*openRoom{},
		audience: newAudience(),
		network:  &network{clock: c.Clock, state: room.Network{Known: true}},
	}
	p.attend(c.Clock.Now())
	p.recallRooms()
	if len(p.lobby.Live) > 0 {
		p.network.assumeAway()
	}
	p.inbox = c.Updates.open(id, p.network, a.Poke)
	return p, nil
}

// Tend makes the pairings and results that are due, and tells the listeners.
func (p *party) Tend(now time.Time) time.Time {
	p.audience.forget(now)
	if !p.retry.Lasts(now) {
		p.retry = clock.Pause{}
		if err := p.settle(now); err != nil && p.actor.Context().Err() == nil {
			p.config.Log.Error("a party is held up", "party", p.lobby.ID, "error", err)
			p.retry = clock.PauseFor(p.config.Clock.Now(), stream.RetryPause)
		}
	}
	return actor.Earliest(p.audience.forget(now), p.retry.End(), p.nextProbe(), p.nextRest(now), p.nextPlace(now),
		p.lobby.NextDeadline(now), p.tendForecast(now), p.broadcast(p.config.Clock.Now()))
}

// Idle is true when nobody looks and neither a tournament nor a clock runs.
func (p *party) Idle() bool {
	for _, r := range p.rooms {
		if r.view != nil && needsParty(r.view) {
			return false
		}
	}
	return len(p.audience.listeners) == 0 && !p.lobby.Awake() && p.retry.End().IsZero() && !p.guesses.areMany(p.config.Clock.Now())
}

// Leave closes the sockets with a code that says whether to come back.
func (p *party) Leave(why error) {
	for l := range p.audience.listeners {
		l.conn.Close(room.CloseCode(why), "")
	}
	for _, r := range p.rooms {
		r.givePlaceBack()
	}
	p.config.Updates.close(p.lobby.ID)
}

// settle goes round between the rooms and the lobby until neither has more to say.
func (p *party) settle(now time.Time) error {
	if err := p.recover(now); err != nil {
		return err
	}
	if err := p.restIfLeft(now); err != nil {
		return err
	}
	for {
		// One room's trouble must not stop the pairings of the others.
		changes, trouble := p.tendRooms(now)
		if len(changes) == 0 {
			changes = p.lobby.Due(p.moment(now))
		}
		if len(changes) == 0 {
			// What has just begun may be the first thing at stake.
			return errors.Join(trouble, p.watchNetwork(now))
		}
		if err := p.commit(changes, now); err != nil {
			return err
		}
	}
}

// recover makes up for any outage, of the server or of the network, and for
// members whose browsers have been joined.
func (p *party) recover(now time.Time) error {
	err := p.stream.Recover(now, func(outage stream.Outage) error {
		if outage.Disconnected {
			p.network.assumeAway()
			p.probing.pause = clock.Pause{}
		}
		return p.commit(p.lobby.WaitForGuests(outage.Began), now)
	})
	if err == nil {
		err = p.commit(p.lobby.Doubles(p.config.People.Of), now)
	}
	if err != nil {
		return err
	}
	return p.watchNetwork(now)
}

func (p *party) moment(now time.Time) lobby.Moment {
	return lobby.Moment{
		Now: now, Present: p.isPresent, Away: p.probing.Away, Heard: p.probing.Heard, Unattended: p.attention.resting,
		NewRoom: guest.NewPlace, Random: p.random,
	}
}

// act carries out a command, and returns the secret that it issued, if any.
func (p *party) act(who guest.ID, c lobby.Command) (string, error) {
	now, secret := p.config.Clock.Now(), newSecret(c.Type)
	if secret != "" {
		// Only its digest is stored, so a repeated command issues another.
		c.Secret, c.RequestID = secret, ""
	}
	p.attend(now)
	if p.outlastsUndo(who, c) {
		return "", errBorrowedPowers
	}
	if slices.Contains(p.lobby.Phones(), p.lobby.MemberOf(p.knows(who))) {
		p.network.heardCommand()
	}
	if err := p.recover(now); err != nil {
		return "", err
	}
	p.places.note(c.From, p.isHost(who))
	caller := p.callerOf(who, c.From)
	err := p.stream.Once(who, c.Ticket, func() error {
		return p.withinShare(caller, c, now, func() error { return p.decide(caller, c, now) })
	})
	if err != nil {
		return "", err
	}
	p.audience.saw(who, now)
	return secret, nil
}

// decide commits the changes that a command leads to.
func (p *party) decide(caller share.Caller, c lobby.Command, now time.Time) (err error) {
	moment := p.moment(now)
	moment.Caller = p.config.People.Of(caller.Guest)
	if c.Type == "claim" {
		moment.Origins = p.originsWith(caller)
	}
	var changes []lobby.Change
	ask := func() (err error) {
		changes, err = p.lobby.Decide(p.lobby.Knows(moment.Caller), c, moment)
		return err
	}
	if c.Type == "rejoin" {
		err = p.guesses.try(caller, now, ask)
	} else {
		err = ask()
	}
	if err == nil {
		err = p.checkStart(changes)
	}
	if err != nil {
		return err
	}
	if c.Type != "host" {
		changes = append(changes, p.lobby.HostActs(moment.Caller)...)
	}
	return p.commit(changes, now)
}

// commit stores changes, and then makes them the party's state.
func (p *party) commit(changes []lobby.Change, now time.Time) error {
	if len(changes) == 0 {
		return nil
	}
	if err := p.stream.Commit(event.Stamp(now, changes), nil); err != nil {
		return err
	}
	known := len(p.lobby.Matches)
	p.lobby, p.audience.stale = p.stream.Value(), true
	p.notify(p.lobby.Matches[known:], now)
	return nil
}
