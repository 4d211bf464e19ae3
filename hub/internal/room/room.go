// Package room runs the rooms. One goroutine owns each room: it has the table
// decide, writes the events to the journal, and only then tells the listeners.
// It never waits on a listener, a bot or a party.
package room

import (
	"errors"
	"fmt"
	"time"

	"siam/hub/internal/actor"
	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// room is owned by the goroutine that actor gives it.
type room struct {
	config   *Config
	home     *actor.Actor[*room]
	table    table.Table
	index    store.Index // as the journal has it
	history  history
	audience audience
	presence presence
	options  optionsCache
	outage   outage
	thought  thought
}

// load makes a room from its journal.
func (c *Config) load(id string, home *actor.Actor[*room]) (*room, error) {
	journal, err := read(home.Context(), c.Journal, id)
	if err != nil {
		return nil, err
	}
	r := &room{config: c, home: home, table: table.Table{ID: id}}
	for v, data := range journal {
		event, err := table.DecodeEvent(data)
		if err != nil {
			return nil, fmt.Errorf("room %s, version %d: %w", id, v, err)
		}
		if v > 0 && len(journal)-v <= keptEvents {
			r.history.add(tell(&r.table, event))
		} else {
			r.table.Apply(event)
		}
	}
	r.index = r.table.Index()
	// A clock that was running while the room was out of memory met an outage.
	_, r.outage.on = r.table.Deadline(0)
	r.takeAttendance(time.Now())
	metrics.RoomsInMemory(1)
	return r, nil
}

// Tend ends a game whose time is up, asks the computer for its move, and says
// who is there.
func (r *room) Tend(now time.Time) time.Time {
	if !r.outage.on || !now.Before(r.outage.retry) {
		_ = r.settle(now) // a failure is an outage, which sets its own time to try again
	}
	announce := r.announcePresence(now)
	if r.outage.on {
		return actor.Earliest(announce, r.outage.retry)
	}
	deadline, _ := r.table.Deadline(r.lag())
	return actor.Earliest(announce, deadline, r.think(now))
}

// Idle is true of an empty room in which no clock runs and no bot is to move.
func (r *room) Idle() bool { return r.audience.empty() && !r.table.Awake() }

// Leave closes the sockets with a code that says whether to come back.
func (r *room) Leave(why error) {
	metrics.RoomsInMemory(-1)
	code := CloseCode(why)
	for _, l := range r.audience.all {
		l.conn.Close(code, "")
	}
	r.thought.stop()
	r.thought.thinkers.Wait()
	r.audience = audience{}
	r.takeAttendance(time.Now())
}

// act carries out an action, or returns why not.
func (r *room) act(who guest.ID, action table.Action) error {
	now := time.Now()
	if err := r.settle(now); err != nil {
		return err
	}
	events, err := r.table.Decide(action, r.call(who, now))
	if err != nil || len(events) == 0 {
		return err
	}
	return r.commit(events)
}

// settle does what must come before any action: it ends an outage, or else
// drops a flag that is due.
func (r *room) settle(now time.Time) error {
	var due table.Action = table.Timeout{}
	if r.outage.on {
		if r.outage.slow && now.Before(r.outage.retry) {
			return errNotSaved
		}
		due = table.Recover{}
	}
	events, err := r.table.Decide(due, r.call("", now))
	if err != nil || len(events) == 0 && !r.outage.on {
		return err
	}
	return r.commit(events)
}

func (r *room) call(who guest.ID, now time.Time) table.Call {
	return table.Call{Guest: who, Now: now, Lag: r.lag(), Left: r.presence.left}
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

// commit stores events, and then makes them the room's state and tells of them.
// With no events it only asks whether the journal still agrees with the room.
func (r *room) commit(events []table.Event) error {
	next := r.table
	news := make([]told, len(events))
	for i, event := range events {
		news[i] = tell(&next, event)
	}
	stored, err := encode(events)
	if err != nil {
		return err
	}
	write := store.Write{Stream: next.ID, Expect: r.table.V + 1, Events: stored}
	index := next.Index()
	if len(events) == 0 || !sameIndex(index, r.index) {
		write.Index = &index
	}
	switch err := r.config.Journal.Append(r.home.Context(), write); {
	case errors.Is(err, store.ErrConflict):
		r.home.Stop(actor.ErrEvicted)
		return errReloading
	case err != nil:
		return r.beginOutage(err)
	}

	before := r.table
	r.table, r.index, r.outage = next, index, outage{}
	r.history.add(news...)
	r.broadcast(&before, news)
	if before.Seats != next.Seats {
		r.takeAttendance(time.Now())
	}
	// How long an absent player is waited for depends on the state of play.
	r.presence.stale = r.presence.stale || r.presence.absent != [2]guest.ID{}
	r.report()
	return nil
}

// report tells a party how its room stands.
func (r *room) report() {
	if r.table.Setup.Party != "" && r.config.Changed != nil {
		r.config.Changed(r.view())
	}
}
