package api

import (
	"net/http"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// LegalMoves lists the moves of a position.
func (*Handlers) LegalMoves(w http.ResponseWriter, r *request.Request) error {
	question, err := r.ReadQuestion()
	if err != nil {
		return err
	}
	moves, err := wire.MovesOf(question.Rules, *question.Position, r.Lang)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, moves)
	return nil
}

// Winnable tells whether the blocked cells leave a rock that can be pushed off.
func (*Handlers) Winnable(w http.ResponseWriter, r *request.Request) error {
	question, err := r.ReadQuestion()
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, map[string]bool{"winnable": question.Rules.Winnable(*question.Position)})
	return nil
}
