package cluster

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"siam/hub/internal/store"
)

var errPeerGone = errors.New("the node that ran it is gone")

// A peer is another node that this one has sent requests to.
type peer struct {
	// life ends with the peer's leases. A frozen peer closes no connection, so
	// this is what ends the requests and sockets that wait on it.
	life context.Context
	end  context.CancelCauseFunc
	met  time.Time
	// warned is when the log last said that the peer cannot be reached.
	warned time.Time
}

func (n *Node) isPeer(id store.NodeID) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return id != 0 && id != n.id
}

func (n *Node) peer(id store.NodeID) *peer {
	n.mu.Lock()
	defer n.mu.Unlock()
	p := n.peers[id]
	if p == nil {
		p = &peer{met: time.Now()}
		p.life, p.end = context.WithCancelCause(n.life)
		n.peers[id] = p
	}
	return p
}

// cutOffDead ends the peers that were not live at a time. One met since then
// may be newer than the list.
func (n *Node) cutOffDead(live []store.NodeID, at time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for id, p := range n.peers {
		if p.met.Before(at) && !slices.Contains(live, id) {
			p.end(errPeerGone)
			delete(n.peers, id)
		}
	}
}

func (n *Node) warnUnreachable(place store.Place, err error) {
	p := n.peer(place.Node)
	n.mu.Lock()
	defer n.mu.Unlock()
	if time.Since(p.warned) > time.Minute {
		p.warned = time.Now()
		n.log.Error("cannot reach a node that holds leases: check its -peer-addr and the firewall", "address", place.Address, "error", err)
	}
}

// peerURL turns the address that a node is given into the URL that it gives
// its peers.
func peerURL(ctx context.Context, address string, localIP func(context.Context) (netip.Addr, error)) (string, error) {
	text := strings.TrimSuffix(strings.TrimSpace(address), "/")
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || !isPeerURL(u) {
		return "", fmt.Errorf("the address for peers must be HOST:PORT, such as 10.0.0.2:8080, and not %q", address)
	}
	if ip, err := netip.ParseAddr(u.Hostname()); u.Hostname() == "" || err == nil && ip.IsUnspecified() {
		if ip, err = localIP(ctx); err != nil {
			return "", err
		}
		u.Host = net.JoinHostPort(ip.String(), u.Port())
	}
	return u.String(), nil
}

func isPeerURL(u *url.URL) bool {
	port, err := strconv.ParseUint(u.Port(), 10, 16)
	bare := url.URL{Scheme: u.Scheme, Host: u.Host}
	return err == nil && port != 0 && *u == bare && (u.Scheme == "http" || u.Scheme == "https")
}
