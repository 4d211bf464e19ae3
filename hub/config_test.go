package hub

import (
	"strings"
	"testing"
)

func TestThePublicURLAndTheBasePath(t *testing.T) {
	for _, c := range []struct{ public, base, want string }{
		{"", "", ""},
		{"", "/", ""},
		{"", "games/siam/", "/games/siam"},
		{"https://example.org/", "", ""},
		{"https://example.org/siam/", "", "/siam"},
		{"https://example.org", "/siam", "/siam"},
		{"https://example.org/a", "/b", "differs from the base path"},
		{"example.org", "", "not of the form"},
		{"ftp://example.org", "", "not of the form"},
		{"https://example.org/?x", "", "not of the form"},
		{"", "/a b", "may hold only"},
		{"", "/a/../b", "may hold only"},
	} {
		_, base, err := Config{PublicURL: c.public, BasePath: c.base}.site()
		if err == nil && string(base) != c.want || err != nil && (c.want == "" || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%q and %q give %q, %v; want %q", c.public, c.base, base, err, c.want)
		}
	}
}
