package api

import (
	"net/http"
	"strconv"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// retrySlack is how much of the best move's chance another may give away and still be right. No mistake gives so little.
const retrySlack = 0.05

// retriedPly is the review of the move of a finished game that the path names. The
// move need not count as a mistake, since another node's review may differ a little.
func (h *Handlers) retriedPly(r *request.Request) (game.Rules, engine.Ply, error) {
	g, report, err := h.Reviewed(r)
	if err != nil {
		return game.Rules{}, engine.Ply{}, err
	}
	n, err := strconv.Atoi(r.PathValue("ply"))
	if err != nil || n < 0 || n >= len(report.Plies)-1 {
		return game.Rules{}, engine.Ply{}, refusal.NotFound.Saying("path.noMistake")
	}
	return g.Played().Rules, report.Plies[n], nil
}

// RetryMove judges a move that is tried in the place of a mistake.
func (h *Handlers) RetryMove(w http.ResponseWriter, r *request.Request) error {
	asked, err := readGame(r)
	if err != nil {
		return err
	}
	if len(asked.Moves) != 1 {
		return engineRefusal(engine.ErrOffTrack)
	}
	rules, ply, err := h.retriedPly(r)
	if err != nil {
		return err
	}
	answer, err := h.judgeRetry(r, rules, ply, asked.Moves[0])
	if err != nil {
		return engineRefusal(err)
	}
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

func (h *Handlers) judgeRetry(r *request.Request, rules game.Rules, ply engine.Ply, move game.Move) (wordedAnswer, error) {
	side := ply.Position.Turn()
	after, outcome, err := rules.Play(ply.Position, move)
	if err != nil {
		return wordedAnswer{}, refusal.IllegalMove.Because(err)
	}
	switch lost, isLost := lostAtOnce(rules, ply.Position, move); {
	case outcome.Over && outcome.Winner == side:
		return wordedAnswer{Verdict: engine.Solved, Why: r.Lang.T("path.wins")}, nil
	case move == ply.Best:
		return wordedAnswer{Verdict: engine.Solved, Why: r.Lang.T("path.best")}, nil
	case isLost:
		return lost, nil
	case move == ply.Played:
		return wordedAnswer{Verdict: engine.Wrong, Why: r.Lang.T("path.same")}, nil
	}
	result, err := h.Bots.Analyse(r.Context(), rules, after)
	loss := ply.Chance - result.Chance
	if side == game.Rhinos {
		loss = -loss
	}
	if loss > retrySlack {
		return wordedAnswer{Verdict: engine.Wrong, Why: r.Lang.T("path.worse")}, err
	}
	return wordedAnswer{Verdict: engine.Solved, Why: r.Lang.T("path.good", "best", ply.Best)}, err
}

// RetryHint answers with the review's best move in the place of a mistake.
func (h *Handlers) RetryHint(w http.ResponseWriter, r *request.Request) error {
	_, ply, err := h.retriedPly(r)
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, map[string]game.Move{"best": ply.Best})
	return nil
}
