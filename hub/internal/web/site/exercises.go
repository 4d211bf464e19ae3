package site

import (
	"errors"
	"strconv"

	"siam/game/drill"
	"siam/game/engine"
	"siam/hub/internal/archive"
	"siam/hub/internal/bot"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/request"
)

// ErrNoDrill refuses a path that names no drill.
var ErrNoDrill = refusal.NotFound.Saying("path.noDrill")

// DrillOf returns the drill that a path names by its {theme} and {n}.
func DrillOf(r *request.Request) (drill.Drill, error) {
	drills := drill.Of(drill.Theme(r.PathValue("theme")))
	n, err := strconv.Atoi(r.PathValue("n"))
	if err != nil || n < 1 || n > len(drills) {
		return drill.Drill{}, ErrNoDrill
	}
	return drills[n-1], nil
}

// Reviewed returns game {n} of a room with its review.
// A running game has an empty review: only its room knows who may have advice.
func (s *Site) Reviewed(r *request.Request) (archive.Game, engine.Report, error) {
	g, err := s.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil || g.Running() {
		return g, engine.Report{}, err
	}
	report, err := s.Bots.Review(r.Context(), g.Played())
	if errors.Is(err, bot.ErrBusy) {
		err = refusal.Unavailable.Saying("advice.busy")
	}
	return g, report, err
}
