package pages

import (
	"net/http"
	"slices"
	"strconv"
	"time"

	"siam/game/drill"
	"siam/game/engine"
	"siam/hub/internal/progress"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/web/site"
	"siam/hub/internal/wire"
	"siam/views"
)

// Path shows a person how far they have come. It stores the wins that it finds, so that they outlast their rooms.
func (h *Handlers) Path(w http.ResponseWriter, r *request.Request) error {
	stored, now := progress.In(h.Journal), time.Now()
	p, err := stored.Of(r.Context(), r.Person)
	if err != nil {
		return err
	}
	results, err := h.Archive.ResultsOf(r.Context(), r.Person, p.Beaten)
	if err != nil {
		return err
	}
	for level, winner := range results.Beaten {
		if err := stored.Beat(r.Context(), winner, level); err != nil {
			h.Log.Warn("a beaten level is shown, but could not be stored", "error", err)
		}
	}
	path := views.Path{Stamp: p.Stamp(), Learned: p.Learned, Step: p.Step, Rating: p.Rating(), Puzzle: p.NextPuzzle(0, now)}
	path.Due = p.Due(progress.Puzzle(path.Puzzle), now)
	for level := 1; level <= wire.BotLevels; level++ {
		path.Beaten = append(path.Beaten, slices.Contains(p.Beaten, level) || results.Beaten[level] != "")
	}
	for _, puzzle := range engine.Puzzles() {
		if path.Puzzles++; p.Tasks[progress.Puzzle(puzzle.Number)].Solved {
			path.Solved++
		}
	}
	for _, theme := range drill.Themes() {
		shown := views.PathTheme{Theme: theme, Next: 1}
		for _, d := range slices.Backward(drill.Of(theme)) {
			if shown.Count++; p.Tasks[progress.Drill(d)].Solved {
				shown.Solved++
			} else {
				shown.Next = d.Number
			}
		}
		path.Themes = append(path.Themes, shown)
	}
	if lost := results.Lost; lost != nil {
		path.LostRoom, path.LostGame, path.Retried = lost.Room, lost.Number, p.HasRetried(lost.BeganMs)
	}
	w.Header().Set("Cache-Control", "no-store")
	return reply.Page(w, r, http.StatusOK, views.PathPage(h.PageFor(r), path))
}

// Drill shows drill {n} of a {theme}.
func (h *Handlers) Drill(w http.ResponseWriter, r *request.Request) error {
	d, err := site.DrillOf(r)
	if err != nil {
		return err
	}
	return reply.Page(w, r, http.StatusOK, views.DrillPage(h.PageFor(r), d, string(progress.Drill(d))))
}

// Retry sets the viewer's first mistake in game {n} of a room, or their first from the move in ?ply= on.
func (h *Handlers) Retry(w http.ResponseWriter, r *request.Request) error {
	g, report, err := h.Reviewed(r)
	if err != nil {
		return err
	}
	if g.Running() {
		return h.Found(w, r, "r", r.ID)
	}
	retry := views.Retry{Room: r.ID, Game: g.Number(), BeganMs: g.BeganMs(), Side: g.Pupil(r.Person)}
	for i, ply := range report.Plies {
		if ply.Judgement != "" && ply.Position.Turn() == retry.Side {
			retry.Plies = append(retry.Plies, i)
		}
	}
	if len(retry.Plies) > 0 {
		from, _ := strconv.Atoi(r.URL.Query().Get("ply")) // anything else means the first
		at, _ := slices.BinarySearch(retry.Plies, from)
		retry.At = min(at, len(retry.Plies)-1)
		ply := report.Plies[retry.Plies[retry.At]]
		retry.Board, retry.Played = views.Board{ID: "board", Position: ply.Position, Rules: g.Played().Rules}, ply.Played
	}
	return reply.Page(w, r, http.StatusOK, views.RetryPage(h.PageFor(r), retry))
}
