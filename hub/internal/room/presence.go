package room

import (
	"slices"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

const (
	// presencePause batches comings and goings, or a crowd's arrival would cost
	// the square of its size.
	presencePause = 500 * time.Millisecond
)

// presence is what the room knows of who is there. None of it is stored.
type presence struct {
	absent  [2]guest.ID  // by side, the player who has no connection
	left    [2]time.Time // and since when
	conns   [2][]Conn    // in a party's room, the players' connections
	visited bool         // and whether it has any connection
	stale   bool         // the listeners have yet to hear of a change
	pause   clock.Pause  // before they next may
}

// takeAttendance follows a change of the seats or of the audience.
func (r *room) takeAttendance(now time.Time) {
	was := r.presence
	p := &r.presence
	p.absent, p.left, p.stale = [2]guest.ID{}, [2]time.Time{}, true
	for side, player := range r.table.Seats {
		if player == nil || player.Guest == "" || r.isHere(player.Guest, now) {
			continue
		}
		p.absent[side], p.left[side] = player.Guest, now
		if i := slices.Index(was.absent[:], player.Guest); i >= 0 {
			p.left[side] = was.left[i]
		}
	}
	if r.table.Setup.Party != "" {
		p.conns, p.visited = r.playersConns(), !r.audience.empty()
	}
	if p.absent != was.absent || p.visited != was.visited || !slices.Equal(p.conns[0], was.conns[0]) || !slices.Equal(p.conns[1], was.conns[1]) {
		r.report()
	}
}

func (r *room) playersConns() (conns [2][]Conn) {
	for side, player := range r.table.Seats {
		if player != nil {
			for _, l := range r.audience.byGuest[player.Guest] {
				conns[side] = append(conns[side], l.conn)
			}
		}
	}
	return conns
}

// announcePresence tells of any change, or returns when it can.
func (r *room) announcePresence(now time.Time) time.Time {
	p := &r.presence
	if !p.stale {
		return time.Time{}
	}
	if p.pause.Lasts(now) {
		return p.pause.End()
	}
	p.stale, p.pause = false, clock.PauseFor(now, presencePause)
	messages := map[bool][]byte{} // by whether they are for a player
	for _, l := range r.audience.all {
		if l.Presence {
			player := l.viewer.You != ""
			if messages[player] == nil {
				messages[player] = wire.Encode(r.whoIsThere(now, player))
			}
			l.share(messages[player])
		}
	}
	return time.Time{}
}

func (r *room) whoIsThere(now time.Time, forPlayer bool) wire.Presence {
	t := r.table
	var seats [2]*wire.Attendance
	var players []guest.ID
	for _, side := range table.Sides {
		player, left := t.Seats[side], r.presence.left[side]
		switch {
		case player == nil:
		case !left.IsZero():
			seats[side] = &wire.Attendance{WaitMs: t.Patience(side, r.call("", now)).Milliseconds()}
		default:
			seats[side] = &wire.Attendance{Here: true, Elsewhere: r.audience.isElsewhere(player.Guest), Learning: r.audience.isLearning(player.Guest)}
			if t.WaitsDays() {
				leaving := r.call("", now)
				leaving.Left[side] = now
				seats[side].GraceMs = t.Patience(side, leaving).Milliseconds()
			}
			if player.Guest != "" && !seats[side].Elsewhere && !slices.Contains(players, player.Guest) {
				players = append(players, player.Guest)
			}
		}
	}
	return wire.Presence{
		Type: "presence", Seats: wire.BySide(seats), Names: r.watcherNames(forPlayer), Queue: r.queueFor(forPlayer),
		Watching: len(r.audience.byGuest) + r.audience.unknown - r.audience.elsewhere - len(players), Learning: r.unseatedLearners(),
	}
}
