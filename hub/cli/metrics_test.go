package cli

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestProfilesAreServedButNotTheCommandLine(t *testing.T) {
	for path, want := range map[string]int{"/metrics": 200, "/debug/pprof/heap": 200, "/debug/pprof/cmdline": 404} {
		w := httptest.NewRecorder()
		metricsHandler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		if w.Code != want {
			t.Errorf("%s answers %d, want %d", path, w.Code, want)
		}
	}
}
