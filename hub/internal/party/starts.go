package party

import (
	"context"
	"errors"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
)

// checkStart refuses settings that ask for fair starts under rules that have none,
// so that the host hears of it and not the players, one game at a time.
func (p *party) checkStart(changes []lobby.Change) error {
	settings, changed := lobby.SettingsIn(changes)
	if !changed {
		return nil
	}
	return p.config.checkFairStart(p.actor.Context(), settings)
}

func (c *Config) checkFairStart(ctx context.Context, settings lobby.Settings) error {
	if !settings.FairStart {
		return nil
	}
	err := c.Rooms.CheckFairStart(ctx, settings.Rules)
	if _, none := errors.AsType[table.NoStart](err); none {
		return refusal.BadMessage.Saying("partyrefusal.noFairStart")
	}
	return err
}

// shareStart gives a return game the start of the game that it follows. That is read
// from the first room, since a search need not find the same start after a restart.
func (p *party) shareStart(m *lobby.Match, opening *table.Opening) error {
	first := p.lobby.Match(m.Follows)
	if first == nil || !first.Opened || !opening.FairStart {
		return nil
	}
	view, err := p.config.Rooms.View(p.actor.Context(), first.Room)
	if isLost(err) {
		return nil
	}
	if err == nil {
		opening.Moves, opening.FairStart = view.Game.Book, len(view.Game.Book) > 0
	}
	return err
}
