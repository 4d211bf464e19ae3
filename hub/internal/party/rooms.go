package party

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
	"siam/hub/internal/wire"
)

// openRoom is the party's knowledge of a room whose game may still be on.
//
// The lobby says how each room should be, and tendRooms brings the room to
// that. A crash or a failure between the two is then mended like any change.
type openRoom struct {
	view    *room.View   // nil until the room has been opened and read
	muted   []guest.ID   // as the room was last told
	network room.Network // as the room was last woken to see, but for Heard
	// deletions is the count of RoomUpdates at which the room was last found stored.
	deletions int64
	// A game between two computers runs only while it has a place, which release gives back.
	release    func()
	wantsPlace bool
}

// recallRooms finds the rooms that a crash may have left playing a game that the party had stopped.
func (p *party) recallRooms() {
	for _, m := range p.lobby.Matches[max(0, len(p.lobby.Matches)-lobby.MaxMembers):] {
		if m.WasStopped() {
			p.rooms[m.ID] = &openRoom{}
		}
	}
}

// tendRooms returns the changes for the results that rooms have reached.
func (p *party) tendRooms(now time.Time) (changes []lobby.Change, trouble error) {
	for _, m := range p.lobby.Live {
		if m.Stage == lobby.Playing && p.rooms[m.ID] == nil {
			p.rooms[m.ID] = &openRoom{}
		}
	}
	updates, muted := p.inbox.take(), p.mutedGuests()
	for id, r := range p.rooms {
		m := p.lobby.Match(id)
		if view, changed := updates[m.Room]; changed {
			p.hear(m, r, view)
		}
		// A store that hangs would hold the party up once for each room.
		lost := false
		if trouble == nil {
			err := p.tendRoom(m, r, muted, now)
			if lost = isLost(err); err != nil && !lost {
				trouble = fmt.Errorf("room %s: %w", m.Room, err)
			}
		}
		if r.view != nil && r.view.Game.Result != nil {
			changes = append(changes, p.lobby.Report(m, outcomeOf(*r.view.Game.Result), r.view.Game.Result.Reason)...)
		} else if lost {
			changes = append(changes, p.lobby.ReportLost(m)...)
		}
	}
	return changes, trouble
}

func outcomeOf(result table.Result) lobby.Outcome {
	switch {
	case result.Winner != nil:
		return lobby.WinFor(*result.Winner)
	case result.Reason == table.ByAbandonment:
		return lobby.BothLose
	}
	return lobby.Draw
}

func (p *party) hear(m *lobby.Match, r *openRoom, view room.View) {
	if r.view == nil || r.view.Here != view.Here {
		p.audience.stale = true
	}
	if r.view == nil || r.view.V != view.V {
		p.audience.boards[m.ID] = &view
	}
	if view.Visited || r.view != nil && r.view.Visited {
		p.attend(p.config.Clock.Now())
	}
	r.view = &view
	p.outlook.note(m, r.view)
}

func (p *party) tendRoom(m *lobby.Match, r *openRoom, muted []guest.ID, now time.Time) error {
	if m.Stage != lobby.Playing {
		return p.stopRoom(m, r, now)
	}
	if err := p.checkKept(m, r); err != nil {
		return err
	}
	ctx, rooms := p.actor.Context(), p.config.Rooms
	if r.view == nil {
		opening := p.opening(m, muted)
		if err := p.shareStart(m, &opening); err != nil {
			return err
		}
		if err := rooms.OpenAs(ctx, m.Room, opening); err != nil && !errors.Is(err, stream.ErrExists) {
			return err
		}
		view, err := rooms.View(ctx, m.Room)
		if err != nil {
			return err
		}
		p.hear(m, r, view)
	}
	errs := []error{p.tendComputers(m, r)}
	if state := (room.Network{Known: true, Away: p.probing.Away, Outages: p.probing.Outages}); state != r.network {
		if err := rooms.Wake(ctx, m.Room); err != nil {
			return err
		}
		r.network = state
	}
	for side, id := range m.Players {
		member, seat := p.lobby.Member(id), r.view.Seats[side]
		if member.Guest == "" || member.Gone || p.lobby.Member(m.Players[1-side]).Gone {
			continue
		}
		if seat.Guest != member.Guest {
			errs = append(errs, rooms.Act(ctx, m.Room, "", table.Reseat{From: seat.Guest, To: member.Guest}))
		}
		if seat.Name != member.Name {
			errs = append(errs, rooms.Act(ctx, m.Room, member.Guest, table.Rename{Name: member.Name}))
		}
	}
	for _, who := range slices.Concat(muted, r.muted) {
		if is := slices.Contains(muted, who); is != slices.Contains(r.muted, who) {
			errs = append(errs, rooms.Act(ctx, m.Room, "", table.Mute{Guest: who, Muted: is}))
		}
	}
	err := errors.Join(errs...)
	if err == nil {
		r.muted = muted
	}
	return err
}

// stopRoom lets go of the room of a match that is over, ending its game if it is still on.
func (p *party) stopRoom(m *lobby.Match, r *openRoom, now time.Time) error {
	if r.view == nil || r.view.Playing() {
		forfeit := table.Forfeit{ByHost: m.IsByHost()}
		if side, won := m.SideOf(m.Winner()); won {
			forfeit.Winner = &side
		}
		if err := p.config.Rooms.Act(p.actor.Context(), m.Room, "", forfeit); err != nil && !isLost(err) {
			return err
		}
	}
	for side, id := range m.Players {
		if r.view != nil && r.view.Here[side] {
			p.audience.saw(p.lobby.Member(id).Guest, now)
		}
	}
	if r.view != nil && r.view.Visited {
		p.attend(now)
	}
	r.givePlaceBack()
	delete(p.rooms, m.ID)
	return nil
}

func (p *party) opening(m *lobby.Match, muted []guest.ID) table.Opening {
	s := m.Settings.Wire()
	setup := table.SetupOf(wire.NewRoom{Rules: s.Rules, Clock: s.Clock, FairStart: s.FairStart, Repetition: s.Repetition}, "")
	setup.Party, setup.FirstMoveMs, setup.NoAdvice = p.lobby.ID, lobby.FirstMoveWait.Milliseconds(), m.Tournament != nil
	opening := table.Opening{Setup: setup, Muted: muted, Seed: p.random.Uint64()}
	for side, id := range m.Players {
		member := p.lobby.Member(id)
		opening.Seats[side] = &table.Player{Guest: member.Guest, Name: member.Name, Bot: member.Bot}
	}
	return opening
}

func (p *party) mutedGuests() []guest.ID {
	var muted []guest.ID
	for _, m := range p.lobby.Members {
		if (m.Muted || m.Removed) && m.Guest != "" {
			muted = append(muted, m.Guest)
		}
	}
	return muted
}

// isPresent reports whether a guest has the lobby or their own game open, or had a moment ago.
func (p *party) isPresent(member *lobby.Member) bool {
	if m := member.Match; m != nil && p.rooms[m.ID] != nil && p.rooms[m.ID].view != nil {
		if side, _ := m.SideOf(member.ID); p.rooms[m.ID].view.Here[side] {
			return true
		}
	}
	return p.inAudience(member.Guest)
}
