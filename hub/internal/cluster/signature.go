package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
)

// peerHeader carries a Client and its signature from node to node. The key
// itself never leaves the database's connections.
const peerHeader = "Siam-Peer"

// A Client is who sent a request and to what address, as the first node saw it.
type Client struct {
	Addr   netip.Addr `json:"addr"`
	Scheme string     `json:"scheme"`
	Host   string     `json:"host"`
}

func (n *Node) sign(method, uri string, client Client) string {
	text, _ := json.Marshal(client) // an address and strings always encode
	claim := base64.RawURLEncoding.EncodeToString(text)
	return claim + "." + n.signature(method, uri, claim)
}

func (n *Node) signature(method, uri, claim string) string {
	mac := hmac.New(sha256.New, n.key)
	_, _ = fmt.Fprintln(mac, method, uri, claim)
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// Forwarded returns the client of a request that another node has sent on. A
// request with no valid signature is a client's own, whatever it claims.
func (n *Node) Forwarded(r *http.Request) (client Client, ok bool) {
	claim, signature, found := strings.Cut(r.Header.Get(peerHeader), ".")
	if !found || !hmac.Equal([]byte(signature), []byte(n.signature(r.Method, r.RequestURI, claim))) {
		return Client{}, false
	}
	text, err := base64.RawURLEncoding.DecodeString(claim)
	if err != nil || json.Unmarshal(text, &client) != nil {
		return Client{}, false
	}
	return client, true
}
