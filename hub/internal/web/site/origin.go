package site

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	"siam/hub/internal/lan"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/request"
)

// CallerOf returns who sent a request, also one that another node passed on.
func (s *Site) CallerOf(r *http.Request) caller.Caller {
	if s.Cluster != nil {
		if from, forwarded := s.Cluster.Forwarded(r); forwarded {
			return from
		}
	}
	return caller.Of(r, s.TrustedProxies, s.PublicURL)
}

// CheckOrigin refuses a request that a page of another site made a browser
// send. Programs send no Origin, and carry no cookie that could be misused.
func (s *Site) CheckOrigin(r *request.Request) error {
	origin := r.Header.Get("Origin")
	if origin == "" || r.Caller.SameSite(origin, s.PublicURL) {
		return nil
	}
	const most = 200
	origin = origin[:min(len(origin), most)]
	refused := refusal.BadOrigin.New("badOrigin", "origin", origin, "host", r.Caller.Host)
	// A browser does not show a page why its socket was refused, so the host
	// needs the log.
	if s.originLog.Allow() {
		s.Log.Warn("refused a request", "error", refused)
	}
	return refused
}

// sharedOrigin is the scheme and host of links for other people. Nobody else
// can open localhost, so a host who came that way gets the LAN address.
func (s *Site) sharedOrigin(from caller.Caller) string {
	if s.PublicURL != nil {
		return s.PublicURL.Scheme + "://" + s.PublicURL.Host
	}
	if from.OnServer() {
		if reachable := s.lan.get(s.Addr.Addr()); reachable.IsValid() {
			return "http://" + netip.AddrPortFrom(reachable, s.Addr.Port()).String()
		}
	}
	return from.Scheme + "://" + from.Host
}

// lanAddress remembers the machine's address briefly: asking costs a system
// call for each interface, and the network may change.
type lanAddress struct {
	mu    sync.Mutex
	addr  netip.Addr
	until time.Time
}

// get returns the best address at which others reach a listener, if any.
func (l *lanAddress) get(listening netip.Addr) netip.Addr {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.After(l.until) {
		l.addr, l.until = netip.Addr{}, now.Add(3*time.Second)
		if reachable := lan.Reaching(listening); len(reachable) > 0 {
			l.addr = reachable[0]
		}
	}
	return l.addr
}
