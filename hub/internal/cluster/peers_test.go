package cluster

import (
	"context"
	"net/netip"
	"strings"
	"testing"
)

func TestPeerURL(t *testing.T) {
	localIP := func(context.Context) (netip.Addr, error) { return netip.MustParseAddr("10.0.0.7"), nil }
	for address, want := range map[string]string{
		":8080":                   "http://10.0.0.7:8080",
		"0.0.0.0:8080":            "http://10.0.0.7:8080",
		"[::]:8080":               "http://10.0.0.7:8080",
		"127.0.0.1:8080":          "http://127.0.0.1:8080",
		"[fd00::2]:8080":          "http://[fd00::2]:8080",
		" siam-2:8080 ":           "http://siam-2:8080",
		"https://siam-2:8443/":    "https://siam-2:8443",
		"":                        "",
		"siam-2":                  "",
		"siam-2:0":                "",
		"siam-2:99999":            "",
		"ftp://siam-2:21":         "",
		"http://siam-2:8080/siam": "",
		"http://ada@siam-2:8080":  "",
	} {
		got, err := peerURL(t.Context(), address, localIP)
		if got != want || want == "" && !strings.Contains(err.Error(), "HOST:PORT") {
			t.Errorf("%q gives %q (%v), want %q", address, got, err, want)
		}
	}
}
