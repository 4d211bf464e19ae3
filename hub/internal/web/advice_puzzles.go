package web

import (
	"net/http"
	"strconv"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/refusal"
)

// askedPuzzle is the puzzle that the path names, by its number or as "daily".
func askedPuzzle(r *request) (engine.Puzzle, error) {
	name, puzzles := r.PathValue("number"), engine.Puzzles()
	if name == "daily" {
		return engine.DailyPuzzle(time.Now()), nil
	}
	number, err := strconv.Atoi(name)
	if err != nil || number < 1 || number > len(puzzles) {
		return engine.Puzzle{}, refusal.NotFound.Saying("advice.noPuzzle", "count", len(puzzles))
	}
	return puzzles[number-1], nil
}

func puzzleByNumber(w http.ResponseWriter, r *request) error {
	puzzle, err := askedPuzzle(r)
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, struct {
		Number   int           `json:"number"`
		Count    int           `json:"count"`
		Rules    game.Rules    `json:"rules"`
		Position game.Position `json:"position"`
		Side     game.Side     `json:"side"`
		WinIn    int           `json:"winIn"`
	}{puzzle.Number, len(engine.Puzzles()), puzzle.Rules, puzzle.Position, puzzle.Position.Turn(), puzzle.WinIn})
	return nil
}

func (s *Server) puzzleAttempt(r *request) (engine.Puzzle, []game.Move, error) {
	puzzle, err := askedPuzzle(r)
	if err != nil {
		return puzzle, nil, err
	}
	asked, err := s.askedGame(r, adviceRate)
	return puzzle, asked.Moves, err
}

func (s *Server) puzzleMove(w http.ResponseWriter, r *request) error {
	puzzle, moves, err := s.puzzleAttempt(r)
	if err != nil {
		return err
	}
	answer, err := s.Bots.Check(r.Context(), puzzle, moves)
	if err != nil {
		return engineRefusal(err)
	}
	sendJSON(w, r, http.StatusOK, struct {
		Verdict       engine.Verdict `json:"verdict"`
		Position      game.Position  `json:"position"`
		Reply         game.Move      `json:"reply,omitzero"`
		ReplyPosition game.Position  `json:"replyPosition,omitzero"`
		Left          int            `json:"left"`
	}(answer))
	return nil
}

func (s *Server) puzzleHint(w http.ResponseWriter, r *request) error {
	puzzle, moves, err := s.puzzleAttempt(r)
	if err != nil {
		return err
	}
	best, err := s.Bots.Hint(r.Context(), puzzle, moves)
	if err != nil {
		return engineRefusal(err)
	}
	sendJSON(w, r, http.StatusOK, map[string]game.Move{"best": best})
	return nil
}
