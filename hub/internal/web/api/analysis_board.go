package api

import (
	"net/http"
	"slices"

	"siam/game"
	"siam/hub/internal/archive"
	"siam/hub/internal/bot"
	"siam/hub/internal/movetree"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// BestMoves answers with the engine's best three moves in a position.
func (h *Handlers) BestMoves(w http.ResponseWriter, r *request.Request) error {
	asked := struct {
		wire.Question
		Effort int `json:"effort"`
	}{Effort: 1}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if err := asked.Check(); err != nil {
		return err
	}
	if asked.Effort < 1 || asked.Effort > bot.Efforts {
		return refusal.BadMessage.New("range", "field", "effort", "min", 1, "max", bot.Efforts)
	}
	ranking, err := h.Bots.Rank(r.Context(), asked.Rules, *asked.Position, asked.Effort)
	if err != nil {
		return engineRefusal(err)
	}
	answer := struct {
		Moves []appraisal `json:"moves"`
		Depth int         `json:"depth"`
		Cut   bool        `json:"cut,omitempty"`
	}{Cut: ranking.Cut}
	for _, result := range ranking.Moves {
		answer.Moves, answer.Depth = append(answer.Moves, appraisalOf(result)), result.Depth
	}
	reply.JSON(w, r, http.StatusOK, answer)
	return nil
}

// askedTree is the body of a request to write a tree as a record.
type askedTree struct {
	Position game.Position `json:"position"`
	Rules    game.Rules    `json:"rules"`
	Nodes    movetree.Tree `json:"nodes"`
}

// WriteRecord answers with the record of a tree of moves.
func (*Handlers) WriteRecord(w http.ResponseWriter, r *request.Request) error {
	return writeTree(w, r, game.Record{})
}

// WriteGameRecord is WriteRecord for an analysis of game {n} of a room.
func (h *Handlers) WriteGameRecord(w http.ResponseWriter, r *request.Request) error {
	g, err := h.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil {
		return err
	}
	return writeTree(w, r, g.Record(r.Lang))
}

// writeTree names the players of the original game. Its result and other tags hold only while the main line is that game.
func writeTree(w http.ResponseWriter, r *request.Request, original game.Record) error {
	asked := askedTree{Position: game.Start()}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	record, err := asked.Nodes.Record(asked.Rules, asked.Position)
	if err != nil {
		return err
	}
	record.Elephants, record.Rhinos, record.Date = original.Elephants, original.Rhinos, original.Date
	if record.Start == original.Start && record.Rules == original.Rules && slices.Equal(record.Moves, original.Moves) {
		record.Tags, record.Result = original.Tags, original.Result
	}
	reply.JSON(w, r, http.StatusOK, map[string]string{"record": record.String(), "file": archive.AnalysisFileName(record)})
	return nil
}
