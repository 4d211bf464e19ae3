package api

import (
	"net/http"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
)

// askedPuzzle is the puzzle that the path names, by its number or as "daily".
func askedPuzzle(r *request.Request) (engine.Puzzle, error) {
	name := r.PathValue("number")
	if name == "daily" {
		return engine.DailyPuzzle(time.Now()), nil
	}
	puzzle, found := site.PuzzleNumbered(name)
	if !found {
		return puzzle, refusal.NotFound.Saying("advice.noPuzzle", "count", len(engine.Puzzles()))
	}
	return puzzle, nil
}

// Puzzle answers with a puzzle, without its solution.
func (*Handlers) Puzzle(w http.ResponseWriter, r *request.Request) error {
	puzzle, err := askedPuzzle(r)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, struct {
		Number   int           `json:"number"`
		Count    int           `json:"count"`
		Rules    game.Rules    `json:"rules"`
		Position game.Position `json:"position"`
		Side     game.Side     `json:"side"`
		WinIn    int           `json:"winIn"`
	}{puzzle.Number, len(engine.Puzzles()), puzzle.Rules, puzzle.Position, puzzle.Position.Turn(), puzzle.WinIn})
	return nil
}

func (h *Handlers) puzzleAttempt(r *request.Request) (engine.Puzzle, []game.Move, error) {
	puzzle, err := askedPuzzle(r)
	if err == nil {
		err = h.Charge(r)
	}
	if err != nil {
		return puzzle, nil, err
	}
	asked, err := readGame(r)
	return puzzle, asked.Moves, err
}

// PuzzleMove judges the last move of an attempt, and replies to it.
func (h *Handlers) PuzzleMove(w http.ResponseWriter, r *request.Request) error {
	puzzle, moves, err := h.puzzleAttempt(r)
	if err != nil {
		return err
	}
	answer, err := h.Bots.Check(r.Context(), puzzle, moves)
	if err != nil {
		return engineRefusal(err)
	}
	reply.JSON(w, r, http.StatusOK, struct {
		Verdict       engine.Verdict `json:"verdict"`
		Position      game.Position  `json:"position"`
		Reply         game.Move      `json:"reply,omitzero"`
		ReplyPosition game.Position  `json:"replyPosition,omitzero"`
		Left          int            `json:"left"`
		Flaw          engine.Flaw    `json:"flaw,omitzero"`
	}(answer))
	return nil
}

// PuzzleHint answers with the best next move of an attempt.
func (h *Handlers) PuzzleHint(w http.ResponseWriter, r *request.Request) error {
	puzzle, moves, err := h.puzzleAttempt(r)
	if err != nil {
		return err
	}
	best, err := h.Bots.Hint(r.Context(), puzzle, moves)
	if err != nil {
		return engineRefusal(err)
	}
	reply.JSON(w, r, http.StatusOK, map[string]game.Move{"best": best})
	return nil
}
