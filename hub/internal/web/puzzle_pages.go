package web

import (
	"net/http"
	"strconv"
	"time"

	"siam/game/engine"
	"siam/hub/internal/refusal"
	"siam/views"
)

func (s *Server) puzzlePageRoutes() {
	s.page("GET /puzzles", s.showPuzzle)
	s.page("GET /puzzles/{n}", s.showPuzzle)
}

// showPuzzle shows puzzle {n}, or without one the puzzle of the day.
func (s *Server) showPuzzle(w http.ResponseWriter, r *request) error {
	all, daily := engine.Puzzles(), engine.DailyPuzzle(time.Now())
	puzzle := daily
	if number := r.PathValue("n"); number != "" {
		n, err := strconv.Atoi(number)
		if err != nil || n < 1 || n > len(all) {
			return refusal.NotFound.Saying("puzzle.none", "n", len(all))
		}
		puzzle = all[n-1]
	}
	page := views.Puzzle{
		Number: puzzle.Number, Daily: puzzle.Number == daily.Number,
		Board: views.Board{ID: "board", Position: puzzle.Position, Rules: puzzle.Rules},
	}
	for _, each := range all {
		page.WinsIn = append(page.WinsIn, each.WinIn)
	}
	return sendPage(w, r, http.StatusOK, views.PuzzlePage(s.pageFor(r), page))
}
