package push

import (
	"net/url"
	"strings"
	"testing"
)

// These tests compare text, and open no connection.

func TestOnlyListedHostsAreAllowed(t *testing.T) {
	hosts, err := ReadHosts(append([]string{"Push.Example:8443", "https://own.example:443/"}, DefaultHosts...))
	if err != nil {
		t.Fatal(err)
	}
	for endpoint, want := range map[string]bool{
		"https://fcm.googleapis.com/fcm/send/x":                true,
		"https://FCM.googleapis.com:443/x":                     true,
		"https://updates.push.services.mozilla.com/wpush/v2/x": true,
		"https://web.push.apple.com/x":                         true,
		"https://wns2-par02p.notify.windows.com/w/?token=x":    true,
		"https://push.example:8443/x":                          true,
		"https://own.example/x":                                true,
		"https://push.example/x":                               false,
		"http://fcm.googleapis.com/x":                          false,
		"https://fcm.googleapis.com:8443/x":                    false,
		"https://fcm.googleapis.com.other.example/x":           false,
		"https://fcm.googleapis.com@other.example/x":           false,
		"https://other.example/.push.apple.com":                false,
		"https://other.example#.push.apple.com":                false,
		"https://notpush.apple.com/x":                          false,
		"https://[::1%25.push.apple.com]/x":                    false,
		"https://fcm.googleapis.com/x#\x00":                    false,
		"https:fcm.googleapis.com":                             false,
		"":                                                     false,
	} {
		if _, got := hosts.serviceOf(endpoint); got != want {
			t.Errorf("%q: allowed is %v", endpoint, got)
		}
	}
	for _, entry := range []string{"", "*", "a.*.example", "push.example/path", "ftp://push.example"} {
		if _, err := ReadHosts([]string{entry}); err == nil {
			t.Errorf("%q is taken for a host", entry)
		}
	}
}

func FuzzServiceOf(f *testing.F) {
	f.Add("*.push.example", "https://a.push.example:443/x")
	f.Fuzz(func(t *testing.T, entry, endpoint string) {
		hosts, _ := ReadHosts([]string{entry}) // a refused entry allows nothing
		if s, allowed := hosts.serviceOf(endpoint); allowed {
			address, err := url.Parse(endpoint)
			name, _, _ := strings.Cut(s.host, ":")
			if err != nil || !strings.Contains(strings.ToLower(address.Host), name) {
				t.Errorf("%q allows %q", entry, endpoint)
			}
		}
	})
}
