package party

import (
	"errors"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
)

// NoteDeletions has each party look whether one of its rooms has been deleted.
func (g *Registry) NoteDeletions() {
	g.config.Updates.deletions.Add(1)
	g.PokeAll()
}

// checkKept returns room.ErrNoRoom if a match's room has been deleted. It asks
// before the room is opened, which would bring it back, and after each deletion.
func (p *party) checkKept(m *lobby.Match, r *openRoom) error {
	deletions := p.config.Updates.deletions.Load()
	if p.config.WasDeleted == nil || r.view != nil && r.deletions == deletions {
		return nil
	}
	switch deleted, err := p.config.WasDeleted(p.actor.Context(), m.Room); {
	case err != nil:
		return err
	case deleted:
		return room.ErrNoRoom
	}
	r.deletions = deletions
	return nil
}

// isLost reports whether a room's error is one that no retry will mend.
func isLost(err error) bool {
	return errors.Is(err, room.ErrNoRoom) || errors.Is(err, store.ErrDamaged)
}
