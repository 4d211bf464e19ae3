package admin

import (
	"errors"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"time"

	"siam/hub/internal/metrics"
	"siam/hub/internal/store"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Page shows the operator the server's health, its rooms and parties, and what is reported.
func (h *Handlers) Page(w http.ResponseWriter, r *request.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	page := views.Operator{Health: h.health(r), Find: query.Get("find")}
	if done := query.Get("done"); slices.Contains(deeds, done) {
		page.Done = done
	}
	reported, reportsErr := h.Moderation.Reported(ctx)
	barred, barsErr := h.Moderation.Barred(ctx)
	for _, id := range slices.Sorted(maps.Keys(barred)) {
		page.Barred = append(page.Barred, views.OperatorGuest{ID: string(id), Name: barred[id]})
	}
	asked, _ := h.Watch.ReadLink(page.Find)
	// The page is of most use when something is wrong, so it shows what it can.
	if err := errors.Join(page.Health.Trouble, reportsErr, barsErr, h.Archive.Survey(ctx, &page, reported, asked)); err != nil {
		page.Health.Trouble = err
	}
	return reply.Page(w, r, http.StatusOK, views.OperatorPage(h.PageFor(r), page))
}

func (h *Handlers) health(r *request.Request) views.Health {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	health := views.Health{Up: time.Since(h.started), Memory: int64(memory.Sys - memory.HeapReleased), Embedded: h.Journal.Folder() != ""}
	health.Rooms, health.Connections = metrics.Held()
	var sizeErr, freeErr error
	health.Database, sizeErr = h.Journal.Size(r.Context())
	if health.Embedded {
		health.Free, freeErr = store.FreeSpace(h.Journal.Folder())
	}
	health.Trouble = errors.Join(h.Ready(r.Context()), sizeErr, freeErr)
	return health
}
