package pages

import (
	"net/http"
	"time"

	"siam/game/engine"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/views"
)

// Puzzle shows puzzle {n}, or without one the puzzle of the day.
func (h *Handlers) Puzzle(w http.ResponseWriter, r *request.Request) error {
	all, daily := engine.Puzzles(), engine.DailyPuzzle(time.Now())
	puzzle := daily
	if number := r.PathValue("n"); number != "" {
		var found bool
		if puzzle, found = site.PuzzleNumbered(number); !found {
			return refusal.NotFound.Saying("puzzle.none", "n", len(all))
		}
	}
	page := views.Puzzle{
		Number: puzzle.Number, Daily: puzzle.Number == daily.Number,
		Board: views.Board{ID: "board", Position: puzzle.Position, Rules: puzzle.Rules},
	}
	for _, each := range all {
		page.WinsIn = append(page.WinsIn, each.WinIn)
	}
	return reply.Page(w, r, http.StatusOK, views.PuzzlePage(h.PageFor(r), page))
}
