package hub_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"siam/hub"
)

func TestAnEmbeddedHubHostsAParty(t *testing.T) {
	h, err := hub.New(hub.Config{DataDir: t.TempDir(), Addr: netip.MustParseAddrPort("127.0.0.1:8080"), PublicURL: "https://example.org/siam"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = h.Shutdown(t.Context()) }()
	h.FollowNetwork(t.Context(), nil, nil)
	if origin := h.PartyOrigin(); origin != "" {
		t.Errorf("before there is a party, its origin is %q", origin)
	}

	id, key, err := h.HostParty(t.Context(), "abcdefg234", "Friday")
	if err != nil || id == "abcdefg234" || h.PartyOrigin()+h.BasePath() != "https://example.org/siam" {
		t.Fatalf("the party %q is at %s%s: %v", id, h.PartyOrigin(), h.BasePath(), err)
	}
	if again, newKey, err := h.HostParty(t.Context(), id, ""); err != nil || again != id || newKey == key {
		t.Errorf("the party %s is resumed as %s: %v", id, again, err)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/siam/p", nil))
	if got := w.Header().Get("Location"); got != "/siam/p/"+id {
		t.Errorf("/p leads to %q", got)
	}
}
