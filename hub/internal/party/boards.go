package party

import (
	"maps"
	"math"
	"slices"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/room"
	"siam/hub/internal/wire"
)

// board is a game as the wall draws it.
type board struct {
	Game     int           `json:"game"`
	Position game.Position `json:"position"`
	Rules    game.Rules    `json:"rules"`
	Last     game.Move     `json:"last,omitzero"`
	Clock    *wire.Clock   `json:"clock,omitempty"`
	Tension  float64       `json:"tension"` // from 0 to 1; it favours neither side
}

func boardsMessage(views map[int]*room.View, top []int, now time.Time) []byte {
	boards := make([]board, 0, len(views))
	for _, id := range slices.Sorted(maps.Keys(views)) {
		view := views[id]
		b := board{Game: id, Position: view.Game.Position(), Rules: view.Game.Rules, Clock: view.Clock(now)}
		if steps := view.Game.Steps; len(steps) > 0 {
			b.Last = steps[len(steps)-1].Move
		}
		if view.Playing() {
			b.Tension = math.Round(100*tension(b, view.Setup.Control != nil)) / 100
		}
		boards = append(boards, b)
	}
	return wire.Encode(struct {
		Type   string  `json:"type"`
		Boards []board `json:"boards"`
		Top    []int   `json:"top,omitzero"`
	}{"boards", boards, top})
}

// scrambleMs is the time left below which a clock is a drama of its own.
const scrambleMs = 20_000

func tension(b board, timed bool) float64 {
	onBoard := engine.Tension(b.Rules, b.Position)
	if !timed || b.Clock == nil || b.Clock.Running == nil {
		return onBoard
	}
	return max(onBoard, 1-float64(min(b.Clock.E, b.Clock.R))/scrambleMs)
}

func (p *party) allBoards(now time.Time) []byte {
	views := map[int]*room.View{}
	for id, r := range p.rooms {
		if r.view != nil {
			views[id] = r.view
		}
	}
	return boardsMessage(views, nil, now)
}
