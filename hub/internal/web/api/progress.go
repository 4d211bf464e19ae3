package api

import (
	"maps"
	"net/http"
	"slices"
	"time"

	"siam/hub/internal/progress"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
)

// Progress takes notes of what the caller has done, if there are any, and answers with their person's progress.
func (h *Handlers) Progress(w http.ResponseWriter, r *request.Request) error {
	var asked struct {
		Notes []progress.Note `json:"notes"`
		After int             `json:"after"` // the puzzle that the next one is to follow
	}
	if r.Guest == "" {
		return refusal.NoToken.New("noToken")
	}
	if err := r.ReadJSON(&asked); err != nil {
		return err
	}
	if err := progress.Check(asked.Notes); err != nil {
		return err
	}
	if len(asked.Notes) > 0 {
		if err := h.Charge(r); err != nil {
			return err
		}
	}
	now := time.Now()
	p, err := progress.In(h.Journal).Take(r.Context(), r.Person, asked.Notes, now)
	if err != nil {
		return err
	}
	where := func(holds func(progress.Task) bool) []progress.Task {
		return append([]progress.Task{}, slices.DeleteFunc(slices.Sorted(maps.Keys(p.Tasks)), func(task progress.Task) bool { return !holds(task) })...)
	}
	w.Header().Set("Cache-Control", "no-store")
	reply.JSON(w, r, http.StatusOK, map[string]any{
		"stamp": p.Stamp(), "learned": p.Learned, "step": p.Step, "rating": p.Rating(), "next": p.NextPuzzle(asked.After, now),
		"solved": where(func(task progress.Task) bool { return p.Tasks[task].Solved }),
		"helped": where(func(task progress.Task) bool { return p.HasHelp(task, now) }),
		"due":    where(func(task progress.Task) bool { return p.Due(task, now) }),
	})
	return nil
}
