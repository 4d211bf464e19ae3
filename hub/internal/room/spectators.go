package room

import (
	"slices"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
)

const (
	namedWatchers = 12
	// listedSpectators bounds the list that the maker gets.
	listedSpectators = 200
)

// setName names a spectator's connection. A name is speech too, so the players
// keep seeing the last one from before the game until it is over.
func (r *room) setName(l *Listener, name string) {
	l.earlierName, l.name, l.heldFrom = r.nameOf(l, true), name, 0
	if r.table.Playing() {
		l.heldFrom = r.table.V + 1
	}
}

// nameOf returns a spectator's name as a player or another spectator may see it.
func (r *room) nameOf(l *Listener, forPlayer bool) string {
	if forPlayer && r.table.Hushes(l.heldFrom) {
		return l.earlierName
	}
	return l.name
}

// watcherNames looks only at the first comers, so that it is cheap in a crowd.
// Of names that look alike, it gives the first.
func (r *room) watcherNames(forPlayer bool) []string {
	names := []string{}
	for _, l := range r.audience.all[:min(len(r.audience.all), 4*namedWatchers)] {
		name := r.nameOf(l, forPlayer)
		isTwin := func(other string) bool { return wire.LookAlike(name, other) }
		if name != "" && len(names) < namedWatchers && !r.table.Seated(l.Guest) && !r.table.IsMuted(l.Guest) && !slices.ContainsFunc(names, isTwin) {
			names = append(names, name)
		}
	}
	return names
}

// spectators lists those whom the maker can act on: who has been ejected, who
// has spoken lately, and who is here.
func (r *room) spectators() []guest.ID {
	t := r.table
	found := slices.Clone(t.Barred[max(len(t.Barred)-listedSpectators/4, 0):])
	add := func(who guest.ID) {
		if who != "" && who != t.Setup.Maker && (!t.Seated(who) || t.IsMuted(who)) && !slices.Contains(found, who) {
			found = append(found, who)
		}
	}
	for _, line := range slices.Backward(t.Chat) {
		if line.Side == nil && len(found) < listedSpectators {
			add(line.Guest)
		}
	}
	for _, l := range r.audience.all {
		if len(found) == listedSpectators {
			break
		}
		if !l.Background {
			add(l.Guest)
		}
	}
	return found
}

// runSpectators sends the maker the list.
func (r *room) runSpectators(maker *Listener, _ Request) error {
	t := r.table
	if !maker.viewer.Maker {
		return table.ErrNotMaker
	}
	names := map[guest.ID]string{}
	for _, line := range t.Chat {
		if !line.Hushed || !t.Hushes(line.V) || maker.viewer.You == "" {
			names[line.Guest] = line.Name
		}
	}
	list := wire.Spectators{Type: "spectators", Closed: t.IsClosed(), Spectators: []wire.Spectator{}}
	for _, who := range r.spectators() {
		s := wire.Spectator{ID: who.Alias(t.ID), Name: names[who], Muted: t.IsMuted(who), Ejected: slices.Contains(t.Barred, who)}
		for _, l := range r.audience.byGuest[who] {
			if s.Here = true; r.nameOf(l, maker.viewer.You != "") != "" {
				s.Name = r.nameOf(l, maker.viewer.You != "")
			}
		}
		list.Spectators = append(list.Spectators, s)
	}
	maker.send(list)
	return nil
}

// runModerate finds the spectator whom the maker's request names by their alias,
// and answers with the list as it then stands.
func (r *room) runModerate(maker *Listener, request Request) error {
	if !maker.viewer.Maker {
		return table.ErrNotMaker
	}
	named := func(alias guest.ID) guest.ID {
		for _, who := range r.spectators() {
			if who.Alias(r.table.ID) == string(alias) {
				return who
			}
		}
		return ""
	}
	switch action := request.action.(type) {
	case table.MuteSpectator:
		request.action = table.MuteSpectator{Guest: named(action.Guest), Muted: action.Muted}
	case table.Eject:
		request.action = table.Eject{Guest: named(action.Guest), Barred: action.Barred}
	case table.Close:
		for who := range r.audience.byGuest {
			action.Present = append(action.Present, who)
		}
		request.action = action
	}
	if err := r.grant(maker.Guest, request); err != nil {
		return err
	}
	for _, l := range r.audience.all {
		if err := r.table.Bars(l.person); err != nil {
			l.conn.Close(socket.Barred, refusal.Of(err).In(l.Lang))
		}
	}
	r.presence.stale = true
	return r.runSpectators(maker, request)
}
