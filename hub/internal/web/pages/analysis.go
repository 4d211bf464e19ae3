package pages

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"siam/game"
	"siam/hub/internal/bot"
	"siam/hub/internal/movetree"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Analysis opens the analysis board on ?position= and ?rules=, written as in a
// record, after ?moves=. If it cannot, it says why, and opens on the usual start.
func (h *Handlers) Analysis(w http.ResponseWriter, r *request.Request) error {
	query := r.URL.Query()
	rules, rulesErr := game.ParseRules(query.Get("rules"))
	start, startErr := game.ParsePosition(cmp.Or(query.Get("position"), game.Start().String()))
	if err := cmp.Or(rulesErr, startErr, rules.CheckStart(start)); err != nil {
		return h.showAnalysis(w, r, views.Analysis{Record: game.Record{Start: game.Start()}, Refusal: badLink(r, err)}, nil)
	}
	return h.showAnalysis(w, r, views.Analysis{Record: game.Record{Rules: rules, Start: start}}, strings.Fields(query.Get("moves")))
}

// GameAnalysis opens the analysis board on game {n} of a room, after ?ply= of its moves and then ?moves=.
func (h *Handlers) GameAnalysis(w http.ResponseWriter, r *request.Request) error {
	g, err := h.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil {
		return err
	}
	if g.Running() {
		// Only the room knows who may have advice while its game runs.
		return h.Found(w, r, "r", r.ID)
	}
	replay := g.Replay(r.Person, r.Lang, r.Query("ply"))
	page := views.Analysis{Record: replay.Record, Near: replay.Near, You: replay.You, Replay: []string{"r", r.ID, "games", strconv.Itoa(g.Number())}}
	var line []string
	for _, m := range replay.Record.Moves[:replay.Ply] {
		line = append(line, m.String())
	}
	if replay.Misled {
		page.Refusal = r.Lang.T("replay.misled")
		return h.showAnalysis(w, r, page, line)
	}
	return h.showAnalysis(w, r, page, append(line, strings.Fields(r.URL.Query().Get("moves"))...))
}

// showAnalysis opens the board after as much of a line as is legal.
func (h *Handlers) showAnalysis(w http.ResponseWriter, r *request.Request, page views.Analysis, moves []string) error {
	tree, err := movetree.Of(page.Record)
	if err != nil {
		return err
	}
	line, err := playLine(page.Record, moves)
	if err != nil {
		page.Refusal = badLink(r, err)
	}
	shown := line[len(line)-1]
	page.Board = views.Board{ID: "board", Position: shown.Position, Rules: page.Record.Rules, Last: shown.Move.String()}
	page.Data = map[string]any{"nodes": tree, "line": line[1:], "limits": movetree.Limits, "efforts": bot.Efforts}
	return reply.Page(w, r, http.StatusOK, views.AnalysisPage(h.PageFor(r), page))
}

// playLine returns the start, and each move up to the first that cannot be played.
func playLine(record game.Record, moves []string) ([]movetree.Played, error) {
	line := []movetree.Played{{Position: record.Start}}
	for i, text := range moves {
		if i == movetree.Limits.Main {
			return line, refusal.TooLarge.Saying("analysis.limit", "limit", "main", "max", movetree.Limits.Main)
		}
		m, err := game.ParseMove(text)
		if err != nil {
			return line, err
		}
		next, err := line[i].Then(record.Rules, m)
		if err != nil {
			return line, err
		}
		line = append(line, next)
	}
	return line, nil
}

func badLink(r *request.Request, err error) string {
	return r.Lang.T("analysis.badLink", "why", refusal.Of(err).In(r.Lang))
}
