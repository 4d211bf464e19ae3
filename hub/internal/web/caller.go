package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"siam/hub/internal/lan"
	"siam/hub/internal/refusal"
)

// Caller is a client as it sees things, whatever proxies stand in between.
type Caller struct {
	Addr   netip.Addr
	Scheme string // "http" or "https"
	Host   string // as in the client's address bar
}

// callerOf believes forwarded headers from trusted proxies and from nobody else.
func (s *Server) callerOf(r *http.Request) Caller {
	if s.Cluster != nil {
		if caller, forwarded := s.Cluster.Forwarded(r); forwarded {
			return caller
		}
	}
	caller := Caller{Addr: readAddr(r.RemoteAddr), Scheme: "http", Host: r.Host}
	if r.TLS != nil {
		caller.Scheme = "https"
	}
	if s.trusts(caller.Addr) {
		caller.Addr = s.forwardedFor(r.Header, caller.Addr)
		if host := firstValue(r.Header, "X-Forwarded-Host"); host != "" {
			caller.Host = host
		}
		if strings.EqualFold(firstValue(r.Header, "X-Forwarded-Proto"), "https") {
			caller.Scheme = "https"
		}
	}
	if public := s.PublicURL; public != nil && public.Scheme == "https" && sameHost(public.Host, caller.Host) {
		caller.Scheme = "https"
	}
	return caller
}

func (s *Server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// forwardedFor walks back through the proxies to the first address that is not
// one. Whatever stands before that, the client may have made up.
func (s *Server) forwardedFor(header http.Header, peer netip.Addr) netip.Addr {
	hops := strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		addr := readAddr(strings.TrimSpace(hop))
		if !addr.IsValid() || !s.trusts(peer) {
			break
		}
		peer = addr
	}
	return peer
}

// readAddr reads an IP address with or without a port.
func readAddr(text string) netip.Addr {
	addr, _ := netip.ParseAddr(hostname(text))
	return addr.Unmap().WithZone("")
}

func hostname(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return strings.Trim(host, "[]")
}

func firstValue(header http.Header, name string) string {
	first, _, _ := strings.Cut(header.Get(name), ",")
	return strings.TrimSpace(first)
}

func sameHost(a, b string) bool {
	bare := func(host string) string { return strings.TrimSuffix(strings.TrimSuffix(host, ":443"), ":80") }
	return strings.EqualFold(bare(a), bare(b))
}

// checkOrigin refuses a request that a page of another site made a browser
// send. Programs send no Origin, and carry no cookie that could be misused.
func (s *Server) checkOrigin(r *request) error {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	if from, err := url.Parse(origin); err == nil && from.Host != "" {
		if sameHost(from.Host, r.caller.Host) || s.PublicURL != nil && sameHost(from.Host, s.PublicURL.Host) {
			return nil
		}
	}
	const most = 200
	origin = origin[:min(len(origin), most)]
	refused := refusal.BadOrigin.New("badOrigin", "origin", origin, "host", r.caller.Host)
	// A browser does not show a page why its socket was refused, so the host
	// needs the log.
	if s.limits.originLog.Allow() {
		s.Log.Warn("refused a request", "error", refused)
	}
	return refused
}

// sharedOrigin is the scheme and host of links for other people. Nobody else
// can open localhost, so a host who came that way gets the LAN address.
func (s *Server) sharedOrigin(caller Caller) string {
	if s.PublicURL != nil {
		return s.PublicURL.Scheme + "://" + s.PublicURL.Host
	}
	name, addr := strings.ToLower(hostname(caller.Host)), readAddr(caller.Host)
	if name == "localhost" || strings.HasSuffix(name, ".localhost") || addr.IsLoopback() || addr.IsUnspecified() {
		if reachable := s.lan.get(s.Addr.Addr()); reachable.IsValid() {
			return "http://" + netip.AddrPortFrom(reachable, s.Addr.Port()).String()
		}
	}
	return caller.Scheme + "://" + caller.Host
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
