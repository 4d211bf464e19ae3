package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func get(path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	Handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
	return w
}

func TestEveryInstrumentIsServed(t *testing.T) {
	RoomsInMemory(1)
	Connections(1)
	MoveTook(time.Millisecond)
	CommitTook(time.Millisecond, 7)
	Dropped("slow")
	Refused("stale")

	page := get("/metrics").Body.String()
	for _, name := range []string{
		"siam_rooms", "siam_connections", "siam_move_seconds_count", "siam_commit_seconds_count", "siam_commit_batch_sum",
		`siam_drops_total{reason="slow"}`, `siam_refusals_total{code="stale"}`, "go_goroutines",
	} {
		if !strings.Contains(page, "\n"+name+" ") || strings.Contains(page, "\n"+name+" 0\n") {
			t.Errorf("%s is missing or zero", name)
		}
	}
}
