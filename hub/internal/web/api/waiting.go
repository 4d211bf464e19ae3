package api

import (
	"net/http"
	"time"

	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// maxWaiting bounds the answer of WaitingGames.
const maxWaiting = 100

type waitingGame struct {
	ID       string `json:"id"`
	Opponent string `json:"opponent"`
	Person   bool   `json:"person"`          // the opponent is neither the computer nor at the same device
	LeftMs   int64  `json:"leftMs,omitzero"` // in a slow game
}

// WaitingGames lists the games that wait for the caller's move, the most pressing first.
func (h *Handlers) WaitingGames(w http.ResponseWriter, r *request.Request) error {
	if r.Guest == "" {
		return refusal.NoToken.New("noToken")
	}
	cards, err := h.Archive.WaitingFor(r.Context(), r.Person)
	if err != nil {
		return err
	}
	games := make([]waitingGame, min(len(cards), maxWaiting))
	for i := range games {
		games[i] = waitingGame{ID: cards[i].ID, Opponent: cards[i].Opponent(r.Lang), Person: cards[i].AgainstPerson()}
		if !cards[i].Deadline.IsZero() {
			games[i].LeftMs = max(time.Until(cards[i].Deadline).Milliseconds(), 1)
		}
	}
	reply.JSON(w, r, http.StatusOK, map[string]any{"games": games})
	return nil
}
