package hub_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"go.uber.org/goleak"

	"siam/hub"
)

func TestAnEmbeddedHubServesAndLeavesNothingBehind(t *testing.T) {
	defer goleak.VerifyNone(t)
	h, err := hub.New(hub.Config{DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/api/rooms", nil))
	page := httptest.NewRecorder()
	h.ServeHTTP(page, httptest.NewRequest(http.MethodGet, w.Header().Get("Location"), nil))
	if err := h.Shutdown(t.Context()); err != nil || page.Code != http.StatusOK {
		t.Errorf("the room's page is %d, and Shutdown gives %v", page.Code, err)
	}
	if _, pattern := http.DefaultServeMux.Handler(httptest.NewRequest(http.MethodGet, "/debug/pprof/", nil)); pattern != "" {
		t.Error("the embedding program's default routes have gained", pattern)
	}
}
