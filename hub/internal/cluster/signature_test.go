package cluster

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

var ada = Client{Addr: netip.MustParseAddr("192.0.2.1"), Scheme: "https", Host: "siam.example"}

func signedRequest(method, uri, header string) *http.Request {
	r := httptest.NewRequest(method, uri, nil)
	r.Header.Set(peerHeader, header)
	return r
}

func TestOnlyANodeCanSpeakForAClient(t *testing.T) {
	node, stranger := &Node{key: []byte("ours")}, &Node{key: []byte("theirs")}
	header := node.sign("GET", "/ws/a?since=3", ada)
	if got, ok := node.Forwarded(signedRequest("GET", "/ws/a?since=3", header)); !ok || got != ada {
		t.Fatalf("a peer's request is from %v (%t), want %v", got, ok, ada)
	}

	_, signature, _ := strings.Cut(header, ".")
	otherClaim, _, _ := strings.Cut(node.sign("GET", "/ws/a?since=3", Client{Host: "elsewhere"}), ".")
	for fault, r := range map[string]*http.Request{
		"no header":      signedRequest("GET", "/ws/a?since=3", ""),
		"another key":    signedRequest("GET", "/ws/a?since=3", stranger.sign("GET", "/ws/a?since=3", ada)),
		"another client": signedRequest("GET", "/ws/a?since=3", otherClaim+"."+signature),
		"another path":   signedRequest("GET", "/ws/b?since=3", header),
		"another method": signedRequest("POST", "/ws/a?since=3", header),
	} {
		if got, ok := node.Forwarded(r); ok {
			t.Errorf("a request with %s is believed to be from %v", fault, got)
		}
	}
}

func FuzzForwarded(f *testing.F) {
	node := &Node{key: []byte("ours")}
	genuine := node.sign("GET", "/", ada)
	f.Add(genuine)
	f.Add("e30.")
	f.Fuzz(func(t *testing.T, header string) {
		if _, ok := node.Forwarded(signedRequest("GET", "/", header)); ok != (header == genuine) {
			t.Errorf("%q is believed: %t", header, ok)
		}
	})
}
