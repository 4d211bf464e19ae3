package api

import (
	"net/http"

	"siam/game"
	"siam/game/drill"
	"siam/game/engine"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/views/text"
)

// wordedAnswer is the answer to a puzzle's move, with a sentence that the page shows in the place of its own.
type wordedAnswer struct {
	Verdict       engine.Verdict `json:"verdict"`
	Reply         game.Move      `json:"reply,omitzero"`
	ReplyPosition game.Position  `json:"replyPosition,omitzero"`
	Left          int            `json:"left"`
	Flaw          engine.Flaw    `json:"flaw,omitzero"`
	Why           string         `json:"why,omitempty"`
}

// lostAtOnce answers a legal move that wins for the opponent, or leaves them a push that wins.
func lostAtOnce(rules game.Rules, before game.Position, move game.Move) (answer wordedAnswer, lost bool) {
	after, outcome, _ := rules.Play(before, move)
	if outcome.Over {
		return wordedAnswer{Verdict: engine.Wrong, Flaw: engine.Flaw{Kind: engine.GaveAway}}, outcome.Winner != before.Turn()
	}
	for _, push := range rules.Pushes(after) {
		if push.Outcome.Over && push.Outcome.Winner == push.Side {
			end, _, _ := rules.Play(after, push.Move)
			return wordedAnswer{Verdict: engine.Wrong, Reply: push.Move, ReplyPosition: end, Flaw: engine.Flaw{Kind: engine.Loses, In: 1}}, true
		}
	}
	return wordedAnswer{}, false
}

// answerWrong says why the last move of an attempt at a drill is wrong.
func answerWrong(lang text.Lang, d drill.Drill, moves []game.Move) wordedAnswer {
	positions, _, _ := game.Record{Start: d.Position, Moves: moves}.Positions() // they have been checked
	last := len(moves) - 1
	answer, lost := lostAtOnce(game.Rules{}, positions[last], moves[last])
	switch {
	case lost:
		return answer
	case d.Theme == drill.Win:
		return wordedAnswer{Verdict: engine.Wrong, Why: lang.T("path.noRock")}
	case moves[0].Action() != game.ActionWithdraw:
		return wordedAnswer{Verdict: engine.Wrong, Why: lang.T("path.withdrawFirst")}
	}
	return wordedAnswer{Verdict: engine.Wrong, Why: lang.T("path.falls")}
}

func drillAttempt(r *request.Request) (drill.Drill, []game.Move, error) {
	d, err := site.DrillOf(r)
	if err != nil || d.IsQuestion() {
		return d, nil, site.ErrNoDrill
	}
	asked, err := readGame(r)
	return d, asked.Moves, err
}

// DrillMove judges the last move of an attempt at a drill.
func (h *Handlers) DrillMove(w http.ResponseWriter, r *request.Request) error {
	d, moves, err := drillAttempt(r)
	if err != nil {
		return err
	}
	judged, err := h.Bots.CheckDrill(r.Context(), d, moves)
	if err != nil {
		return engineRefusal(err)
	}
	answer := wordedAnswer{Verdict: judged.Verdict, Reply: judged.Reply, ReplyPosition: judged.ReplyPosition, Left: judged.Left}
	switch judged.Verdict {
	case engine.Wrong:
		answer = answerWrong(r.Lang, d, moves)
	case engine.Right:
		answer.Why = r.Lang.T("path.comeBack")
	}
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// DrillHint answers with a right next move of an attempt at a drill.
func (h *Handlers) DrillHint(w http.ResponseWriter, r *request.Request) error {
	d, moves, err := drillAttempt(r)
	if err != nil {
		return err
	}
	best, err := h.Bots.HintDrill(r.Context(), d, moves)
	if err != nil {
		return engineRefusal(err)
	}
	reply.JSON(w, r, http.StatusOK, map[string]game.Move{"best": best})
	return nil
}
