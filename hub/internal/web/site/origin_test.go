package site

import (
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"siam/hub/internal/web/caller"
)

func TestForwardedHeadersAreBelievedFromTrustedProxiesAlone(t *testing.T) {
	forwarded := []string{"X-Forwarded-For: 203.0.113.66, 198.51.100.7", "X-Forwarded-For: 192.0.2.9",
		"X-Forwarded-Proto: https", "X-Forwarded-Host: siam.example"}
	for trusted, want := range map[string]caller.Caller{
		"198.18.0.0/24": {Addr: netip.MustParseAddr("192.0.2.1"), Scheme: "http", Host: "inner:8080"},
		"192.0.2.1/32":  {Addr: netip.MustParseAddr("192.0.2.9"), Scheme: "https", Host: "siam.example"},
		"192.0.2.0/24":  {Addr: netip.MustParseAddr("198.51.100.7"), Scheme: "https", Host: "siam.example"},
	} {
		s := &Site{Config: Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix(trusted)}}}
		r := httptest.NewRequest("GET", "http://inner:8080/", nil)
		for _, header := range forwarded {
			name, value, _ := strings.Cut(header, ": ")
			r.Header.Add(name, value)
		}
		if got := s.CallerOf(r); got != want {
			t.Errorf("trusting %s: %v, want %v", trusted, got, want)
		}
	}
}

func TestTheSharedLinkIsOneThatOthersCanOpen(t *testing.T) {
	onLAN := Config{Addr: netip.MustParseAddrPort("192.0.2.5:8080")}
	for _, c := range []struct {
		config     Config
		host, want string
	}{
		{onLAN, "localhost:8080", "http://192.0.2.5:8080"},
		{onLAN, "127.0.0.1:8080", "http://192.0.2.5:8080"},
		{onLAN, "[::1]:8080", "http://192.0.2.5:8080"},
		{onLAN, "0.0.0.0:8080", "http://192.0.2.5:8080"},
		{onLAN, "laptop.local:8080", "http://laptop.local:8080"},
		{Config{Addr: netip.MustParseAddrPort("127.0.0.1:80")}, "127.0.0.1", "http://127.0.0.1"},
		{Config{PublicURL: &url.URL{Scheme: "https", Host: "siam.example"}}, "localhost", "https://siam.example"},
	} {
		s := &Site{Config: c.config}
		if got := s.sharedOrigin(caller.Caller{Scheme: "http", Host: c.host}); got != c.want {
			t.Errorf("%s gives %s, want %s", c.host, got, c.want)
		}
	}
}
