package room

import (
	"slices"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
)

// recheckPause is how soon a room asks again whether its party's network is up.
const recheckPause = 200 * time.Millisecond

// Network is what a party knows of its guests' network. The zero value says nothing.
type Network struct {
	Known   bool
	Away    bool      // no phone answers
	Outages int       // how often it has gone away
	Heard   time.Time // when a phone last answered; zero if none is being asked
}

// comeback is who a room waits for after an outage. None of it is stored.
type comeback struct {
	awaited  []guest.ID     // the players who have not answered since
	round    int            // counts the waits, so that an answer counts only for the one that asked
	until    time.Time      // zero while the party's network is away
	network  Network        // as last seen
	silences []clock.Outage // of that network
}

// wait returns how much longer a player is waited for.
func (c *comeback) wait(who guest.ID, now time.Time) time.Duration {
	switch {
	case !slices.Contains(c.awaited, who):
		return 0
	case c.until.IsZero():
		return stream.Grace
	}
	return max(c.until.Sub(now), 0)
}

// settle does what must come before any action: it makes up for an outage, and
// drops a flag or gives a warning that is due.
func (r *room) settle(now time.Time, asking guest.ID) error {
	if err := r.stream.Recover(now, func(outage stream.Outage) error { return r.makeUpFor(outage, now) }); err != nil {
		return err
	}
	if err := r.followNetwork(now); err != nil {
		return err
	}
	if start := r.clockStart(now); !start.Equal(r.table.Start(now)) {
		if err := r.decide(start, r.call("", now)); err != nil {
			return err
		}
	}
	if due := r.table.NextDue(); due.IsZero() || now.Before(due) {
		return nil
	}
	if r.flagAwaitsNetwork(now) && !r.table.Holds(asking, r.table.Game.Position().Turn()) {
		return nil
	}
	if err := r.decide(table.Timeout{}, r.call("", now)); err != nil {
		return err
	}
	return r.decide(table.Warn{}, r.call("", now))
}

// resumeWaiting takes up a wait that was on when the room left memory.
func (r *room) resumeWaiting(now time.Time) {
	if r.table.Slow() {
		return // its deadline is days away, and gets back only the outage
	}
	start := r.table.Start(now)
	for _, outage := range r.stream.Outages() {
		if until := outage.Ended.Add(stream.Grace); outage.Ended.After(r.table.Game.Began) && until.After(start.At) {
			start.At = until
		}
	}
	if start.Hold || start.At.After(now) {
		r.await(start.At, start.Hold)
	}
}

// makeUpFor gives the side to move its turn back, or in a slow game the time that was lost.
func (r *room) makeUpFor(outage stream.Outage, now time.Time) error {
	if r.table.Slow() {
		return r.decide(table.Extend{By: outage.Length()}, r.call("", now))
	}
	until := outage.Ended.Add(stream.Grace)
	if outage.Disconnected {
		r.await(until, r.table.Game.Held || r.comeback.network.Away)
	}
	start := r.clockStart(now)
	if outage.Disconnected && until.Before(now) {
		start.At = until // the room has been out of memory since
	}
	return r.decide(start, r.call("", now))
}

// followNetwork stops a party game's clock while every phone is away, and then
// treats that as any other outage.
func (r *room) followNetwork(now time.Time) error {
	if r.table.Setup.Party == "" || r.config.Network == nil {
		return nil
	}
	c := &r.comeback
	was, is := c.network, r.config.Network(r.table.Setup.Party)
	indefinite := c.until.IsZero() && len(c.awaited) > 0
	switch {
	case !is.Known:
		is.Outages = was.Outages
	case is.Away && !was.Away, was.Known && is.Outages != was.Outages:
		r.await(now.Add(stream.Grace), is.Away)
		if err := r.decide(r.clockStart(now), r.call("", now)); err != nil {
			return err
		}
	case !is.Away && indefinite:
		c.until, r.presence.stale = now.Add(stream.Grace), true
	}
	if is.Known && !is.Away && (was.Away || was.Known && is.Outages != was.Outages) && !was.Heard.IsZero() {
		c.silences = append(c.silences, clock.Outage{Began: was.Heard, Ended: now})
	}
	c.network = is
	return nil
}

// outages lists the times that count towards no wait: the server's, and the party's network's.
func (r *room) outages() []clock.Outage {
	if len(r.comeback.silences) == 0 {
		return r.stream.Outages()
	}
	return slices.Concat(r.stream.Outages(), r.comeback.silences)
}

// flagAwaitsNetwork reports whether a party game's time is up, and no phone has
// answered since. The network may be away, and the party will soon know.
func (r *room) flagAwaitsNetwork(now time.Time) bool {
	heard := r.comeback.network.Heard
	deadline, set := r.table.Deadline(r.lag())
	return set && !now.Before(deadline) && !heard.IsZero() && heard.Before(deadline) && !r.comeback.network.Away
}

// await begins to wait for both players, until a time or for as long as it takes.
func (r *room) await(until time.Time, indefinitely bool) {
	c := &r.comeback
	if c.round++; indefinitely {
		until = time.Time{}
	}
	c.awaited, c.until, r.presence.stale = nil, until, true
	for _, player := range r.table.Seats {
		if player != nil && player.Guest != "" {
			c.awaited = append(c.awaited, player.Guest)
			for _, l := range r.audience.byGuest[player.Guest] {
				r.askIfBack(l)
			}
		}
	}
}

// askIfBack has an awaited player's connection prove that it lives. Being open,
// or having sent something, is no proof: either may date from before the outage.
func (r *room) askIfBack(l *Listener) {
	if !slices.Contains(r.comeback.awaited, l.holder) {
		return
	}
	who, round := l.holder, r.comeback.round
	l.conn.Probe(func() {
		r.actor.Post(func(r *room) {
			if c := &r.comeback; c.round == round {
				c.awaited = slices.DeleteFunc(c.awaited, func(id guest.ID) bool { return id == who })
			}
		})
	})
}

// clockStart returns when the clock of the side to move should run.
func (r *room) clockStart(now time.Time) table.StartClock {
	mover := r.table.Seats[r.table.Game.Position().Turn()]
	if mover == nil || r.comeback.wait(mover.Guest, now) == 0 {
		return table.StartClock{}
	}
	return table.StartClock{At: r.comeback.until, Hold: r.comeback.until.IsZero()}
}
