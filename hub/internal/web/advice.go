package web

import (
	"errors"
	"math"
	"net/http"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/bot"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// The paces of thinking, for one address. A crowd that watches one game asks
// about the same positions, which costs one search.
var (
	adviceRate = &pace{150, 1500}
	reviewRate = &pace{1, 200}
)

// adviceRoutes lend the engine as a coach. They need no token and know no room.
func (s *Server) adviceRoutes() {
	s.api("POST /api/analysis", s.analysis)
	s.api("POST /api/reviews", s.review)
	s.api("GET /api/puzzles/{number}", puzzleByNumber)
	s.api("POST /api/puzzles/{number}/moves", s.puzzleMove)
	s.api("POST /api/puzzles/{number}/hints", s.puzzleHint)
}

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

func (s *Server) analysis(w http.ResponseWriter, r *request) error {
	body, err := s.adviceBody(r, adviceRate)
	if err != nil {
		return err
	}
	question, err := wire.ReadQuestion(body)
	if err != nil {
		return err
	}
	result, err := s.Bots.Analyse(r.Context(), question.Rules, *question.Position)
	if err != nil {
		return engineRefusal(err)
	}
	sendJSON(w, r, http.StatusOK, appraisalOf(result))
	return nil
}

type reviewedPly struct {
	Position game.Position `json:"position"`
	appraisal
	Played    game.Move        `json:"played,omitzero"`
	Judgement engine.Judgement `json:"judgement,omitempty"`
}

func (s *Server) review(w http.ResponseWriter, r *request) error {
	asked, err := s.askedGame(r, reviewRate)
	if err != nil {
		return err
	}
	report, err := s.Bots.Review(r.Context(), asked.Rules, asked.Position, asked.Moves)
	if err != nil {
		return engineRefusal(err)
	}
	var reply struct {
		Plies        []reviewedPly `json:"plies"`
		TurningPoint *int          `json:"turningPoint,omitempty"`
	}
	for _, ply := range report.Plies {
		reply.Plies = append(reply.Plies, reviewedPly{ply.Position, appraisalOf(ply.Result), ply.Played, ply.Judgement})
	}
	if report.TurningPoint >= 0 {
		reply.TurningPoint = &report.TurningPoint
	}
	sendJSON(w, r, http.StatusOK, reply)
	return nil
}

// askedGame is the body of a request about a sequence of moves.
type askedGame struct {
	Position game.Position `json:"position"`
	Rules    game.Rules    `json:"rules"`
	Moves    []game.Move   `json:"moves"`
}

func (s *Server) askedGame(r *request, p *pace) (askedGame, error) {
	asked := askedGame{Position: game.Start()}
	body, err := s.adviceBody(r, p)
	if err == nil {
		err = wire.Decode(body, &asked)
	}
	switch {
	case err != nil:
		return asked, err
	case asked.Moves == nil:
		return asked, refusal.BadMessage.New("missing", "field", "moves")
	case len(asked.Moves) > game.MaxRecordMoves:
		return asked, refusal.BadMessage.Saying("fault.record_moves", "max", game.MaxRecordMoves)
	}
	return asked, asked.Rules.CheckStart(asked.Position)
}

func (s *Server) adviceBody(r *request, p *pace) ([]byte, error) {
	if err := s.limits.allow(r.caller.Addr, p); err != nil {
		return nil, err
	}
	return r.body()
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
