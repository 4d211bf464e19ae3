// Package room runs the rooms. One goroutine owns each room: it has the table
// decide, writes the events to the journal, and only then tells the listeners.
// It never waits on a listener, a bot or a party.
package room

import (
	"sync"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/index"
	"siam/hub/internal/metrics"
	"siam/hub/internal/room/table"
	"siam/hub/internal/share"
	"siam/hub/internal/stream"
)

// room is owned by its actor's goroutine.
type room struct {
	config   *Config
	actor    *actor.Actor[*room]
	stream   *stream.Stream[*table.Table, table.Change]
	table    *table.Table // the stream's value
	history  history
	audience audience
	presence presence
	comeback comeback
	options  optionsCache
	thought  thought
	shares   share.Book

	commentator commentator
	workers     sync.WaitGroup // the goroutines that think and comment for the room

	askedLately clock.Pause // before a request for a seat is next sent as a notice
}

// load makes a room from its journal.
func (c *Config) load(id string, a *actor.Actor[*room]) (*room, error) {
	r := &room{config: c, actor: a}
	var before table.Table
	var err error
	r.stream, err = Streams.Load(&c.Config, a, id, func(after *table.Table, event table.Event, more int) {
		if after.V > 0 && more < keptEvents {
			r.history.add(messageOf(&before, after, event))
		}
		before = *after
	})
	if err != nil {
		return nil, err
	}
	r.table = r.stream.Value()
	r.resumeWaiting(c.Clock.Now())
	r.takeAttendance(r.table.LeftBeforeLoading(c.Clock.Now()))
	metrics.RoomsInMemory(1)
	return r, nil
}

// Tend ends a game whose time is up, asks the computer for its move, and says
// who is there.
func (r *room) Tend(now time.Time) time.Time {
	if !r.stream.Retry().Lasts(now) {
		_ = r.settle(now, "") // a failed write sets its own time to try again
	}
	r.comment()
	announce := actor.Earliest(r.followSeatsKept(now), r.announcePresence(now))
	if retry := r.stream.Retry().End(); !retry.IsZero() {
		return actor.Earliest(announce, retry)
	}
	deadline, _ := r.table.Deadline(r.lag())
	if r.flagAwaitsNetwork(now) {
		deadline = now.Add(recheckPause)
	}
	return actor.Earliest(announce, deadline, r.table.WarnAt(), r.think(now))
}

// Idle is true of an empty room that has nothing to do before the index can wake it.
func (r *room) Idle() bool {
	if !r.audience.empty() || r.table.Awake() {
		return false
	}
	due := r.table.NextDue()
	return due.IsZero() || r.stream.Retry().End().IsZero() && due.Sub(r.config.Clock.Now()) > index.WakeAhead
}

// Leave closes the sockets with a code that says whether to come back.
func (r *room) Leave(why error) {
	metrics.RoomsInMemory(-1)
	code := CloseCode(why)
	for _, l := range r.audience.all {
		l.conn.Close(code, "")
	}
	r.thought.stop()
	r.workers.Wait()
	r.audience = audience{}
	r.takeAttendance(r.config.Clock.Now())
}

// act carries out an action, or returns why not.
func (r *room) act(who guest.ID, action table.Action) error {
	return r.grant(who, Request{action: action})
}

// decide commits the events that an action leads to.
func (r *room) decide(action table.Action, call table.Call) error {
	events, err := r.table.Decide(action, call)
	if err != nil || len(events) == 0 {
		return err
	}
	return r.commit(events)
}

func (r *room) call(who guest.ID, now time.Time) table.Call {
	call := table.Call{Guest: who, Now: now, Lag: r.lag(), Left: r.presence.left, Outages: r.outages(), Waiting: r.waiting()}
	call.Person = r.config.People.Of(who)
	for side, player := range r.table.Seats {
		if player != nil {
			call.Grace[side] = r.comeback.wait(player.Guest, now)
		}
	}
	return call
}

// lag is the round trip to the player whose turn it is, by their best connection.
func (r *room) lag() time.Duration {
	var lag time.Duration
	if player := r.table.Seats[r.table.Game.Position().Turn()]; player != nil {
		for i, l := range r.audience.byGuest[player.Guest] {
			if trip := l.conn.Lag(); i == 0 || trip < lag {
				lag = trip
			}
		}
	}
	return lag
}

// commit stores events, and then tells of them.
func (r *room) commit(events []table.Event) error {
	before, previous := r.table, r.table
	messages := make([]eventMessage, 0, len(events))
	err := r.stream.Commit(events, func(after *table.Table, event table.Event, more int) {
		messages = append(messages, messageOf(previous, after, event))
		if more > 0 {
			previous = after.Clone()
		}
	})
	if err != nil {
		return err
	}
	r.table = r.stream.Value()
	recognised := r.recognise(before)
	r.history.add(messages...)
	r.holdForRemark(before)
	r.broadcast(before, messages)
	if recognised || before.Seats != r.table.Seats {
		r.takeAttendance(r.config.Clock.Now())
	}
	// How long an absent player is waited for depends on the state of play.
	r.presence.stale = r.presence.stale || r.presence.absent != [2]guest.ID{}
	r.presence.stale = r.presence.stale || len(before.Queue)+len(r.table.Queue) > 0
	r.presence.stale = r.presence.stale || before.Playing() != r.table.Playing() // names are held back during play
	r.report()
	r.notify(before, events)
	return nil
}

// report tells a party how its room stands.
func (r *room) report() {
	if r.table.Setup.Party != "" && r.config.Changed != nil {
		r.config.Changed(r.view())
	}
}
