package archive

import (
	"context"
	"time"

	"siam/game/engine"
	"siam/hub/internal/room/table"
	"siam/hub/internal/watch"
)

// RunningGames lists the listed games that the site's channel can show.
func (a *Archive) RunningGames(ctx context.Context, now time.Time) ([]watch.Game, error) {
	rooms, err := a.listedRooms(ctx)
	var games []watch.Game
	for _, r := range rooms {
		if r.Playing() && !r.Paused {
			idle := now.Sub(time.UnixMilli(r.ChangedMs))
			games = append(games, watch.Game{Room: r.id, Appeal: watch.Liveliness(engine.Tension(r.Rules, r.Position), idle)})
		}
	}
	return games, err
}

// Subject is what the watch-only id of the game's room stands for.
func (g Game) Subject() watch.Subject {
	return watch.Subject{Room: g.room.ID, Party: g.room.Setup.Party}
}

// Alone returns the room as if this game were its last, with its players in their seats and no clocks or chat.
func (g Game) Alone() *table.Table {
	t := table.New(g.room.ID)
	t.Setup, t.Game = g.room.Setup, g.game
	t.Setup.FirstMoveMs, t.Game.Control = 0, nil
	for side, player := range g.game.Players {
		t.Seats[side] = &player
	}
	return t
}
