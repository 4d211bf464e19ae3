// Package caller works out a client's address, scheme and host, through any
// trusted proxies.
package caller

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Caller is a client as it sees things, whatever proxies stand in between.
type Caller struct {
	Addr   netip.Addr
	Scheme string // "http" or "https"
	Host   string // as in the client's address bar
}

// Of returns who sent a request. It believes forwarded headers from trusted
// proxies and from nobody else. The site's public URL may be nil.
func Of(r *http.Request, trusted Proxies, public *url.URL) Caller {
	caller := Caller{Addr: readAddr(r.RemoteAddr), Scheme: "http", Host: r.Host}
	if r.TLS != nil {
		caller.Scheme = "https"
	}
	if trusted.trusts(caller.Addr) {
		caller.Addr = trusted.forwardedFor(r.Header, caller.Addr)
		if host := firstValue(r.Header, "X-Forwarded-Host"); host != "" {
			caller.Host = host
		}
		if strings.EqualFold(firstValue(r.Header, "X-Forwarded-Proto"), "https") {
			caller.Scheme = "https"
		}
	}
	if public != nil && public.Scheme == "https" && sameHost(public.Host, caller.Host) {
		caller.Scheme = "https"
	}
	return caller
}

// Proxies are the networks whose forwarded headers are believed.
type Proxies []netip.Prefix

func (p Proxies) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(addr) })
}

// forwardedFor walks back through the proxies to the first address that is not
// one. Whatever stands before that, the client may have made up.
func (p Proxies) forwardedFor(header http.Header, peer netip.Addr) netip.Addr {
	hops := strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		addr := readAddr(strings.TrimSpace(hop))
		if !addr.IsValid() || !p.trusts(peer) {
			break
		}
		peer = addr
	}
	return peer
}

// OnServer reports whether the caller used a host name that works only on the server's own machine.
func (c Caller) OnServer() bool {
	name, addr := strings.ToLower(hostname(c.Host)), readAddr(c.Host)
	return name == "localhost" || strings.HasSuffix(name, ".localhost") || addr.IsLoopback() || addr.IsUnspecified()
}

// SameSite reports whether an Origin header names the caller's host, or that of the public URL.
func (c Caller) SameSite(origin string, public *url.URL) bool {
	from, err := url.Parse(origin)
	return err == nil && from.Host != "" && (sameHost(from.Host, c.Host) || public != nil && sameHost(from.Host, public.Host))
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
