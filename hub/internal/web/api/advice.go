package api

import (
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/bot"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// appraisal is an engine.Result on the wire.
type appraisal struct {
	Best   game.Move   `json:"best,omitzero"`
	Score  int         `json:"score"`
	Chance float64     `json:"chance"`
	Win    *engine.Win `json:"win,omitempty"`
	Line   []game.Move `json:"line,omitempty"`
}

func appraisalOf(r engine.Result) appraisal {
	return appraisal{r.Best, r.Score, math.Round(r.Chance*1000) / 1000, r.Win, r.Line}
}

// Analysis answers with what the engine makes of a position.
func (h *Handlers) Analysis(w http.ResponseWriter, r *request.Request) error {
	question, err := r.ReadQuestion()
	if err != nil {
		return err
	}
	result, err := h.Bots.Analyse(r.Context(), question.Rules, *question.Position)
	if err != nil {
		return engineRefusal(err)
	}
	reply.JSON(w, r, http.StatusOK, appraisalOf(result))
	return nil
}

type reviewedPly struct {
	Position game.Position `json:"position"`
	appraisal
	Played    game.Move        `json:"played,omitzero"`
	Judgement engine.Judgement `json:"judgement,omitempty"`
}

// Review judges each move of a game.
func (h *Handlers) Review(w http.ResponseWriter, r *request.Request) error {
	asked, err := readGame(r)
	if err != nil {
		return err
	}
	if asked.Book < 0 || asked.Book > len(asked.Moves) {
		return refusal.BadMessage.New("range", "field", "book", "min", 0, "max", len(asked.Moves))
	}
	report, err := h.Bots.Review(r.Context(), game.Record{
		Rules: asked.Rules, Start: asked.Position, Moves: asked.Moves, Result: asked.Result,
		Tags: map[string]string{game.FairStartTag: strconv.Itoa(asked.Book)},
	})
	if err != nil {
		return engineRefusal(err)
	}
	var answer struct {
		Plies        []reviewedPly `json:"plies"`
		TurningPoint *int          `json:"turningPoint,omitempty"`
	}
	for _, ply := range report.Plies {
		answer.Plies = append(answer.Plies, reviewedPly{ply.Position, appraisalOf(ply.Result), ply.Played, ply.Judgement})
	}
	if report.TurningPoint >= 0 {
		answer.TurningPoint = &report.TurningPoint
	}
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// askedGame is the body of a request about a sequence of moves.
type askedGame struct {
	Position game.Position `json:"position"`
	Rules    game.Rules    `json:"rules"`
	Moves    []game.Move   `json:"moves"`
	Book     int           `json:"book"` // how many of them are a fair start
	Result   game.Result   `json:"result"`
}

func readGame(r *request.Request) (askedGame, error) {
	asked := askedGame{Position: game.Start()}
	switch err := r.ReadJSON(&asked); {
	case err != nil:
		return asked, err
	case asked.Moves == nil:
		return asked, wire.Missing("moves")
	case slices.Contains(asked.Moves, game.Move{}):
		return asked, refusal.BadMessage.Saying("fault.bad_move", "text", "")
	case len(asked.Moves) > game.MaxRecordMoves:
		return asked, refusal.BadMessage.Saying("fault.record_moves", "max", game.MaxRecordMoves)
	}
	return asked, asked.Rules.CheckStart(asked.Position)
}

func engineRefusal(err error) error {
	if fault, ok := errors.AsType[*game.Fault](err); ok && fault.Cause != nil {
		return refusal.IllegalMove.Because(fault)
	}
	switch {
	case errors.Is(err, bot.ErrBusy):
		return refusal.Unavailable.Saying("advice.busy")
	case errors.Is(err, engine.ErrOffTrack):
		return refusal.BadMessage.Saying("advice.offTrack")
	}
	return err
}
