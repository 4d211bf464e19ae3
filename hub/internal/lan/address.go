// Package lan knows how phones on the local network reach this machine: which
// of its addresses to share, as a QR code or under a name announced by mDNS.
// Choosing an address reads the interface list and sends nothing.
package lan

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
)

// Candidate is one address of this machine, with what it is good for.
type Candidate struct {
	Addr      netip.Addr
	Interface string
	Kind      Kind
}

// Addresses returns the addresses that phones can reach, best first.
// It is empty on a machine that is on no network.
func Addresses() []netip.Addr {
	var addrs []netip.Addr
	for _, c := range Candidates() {
		if c.Kind.Reachable() {
			addrs = append(addrs, c.Addr)
		}
	}
	return addrs
}

// Candidates returns every address that a link could hold, best first,
// including the unlikely ones of containers and VPNs. Those that only this
// machine can reach are left out.
func Candidates() []Candidate {
	return rank(adapters())
}

// adapter is a network interface as plain data.
type adapter struct {
	name  string
	flags net.Flags
	mac   net.HardwareAddr
	addrs []netip.Addr
}

// adapters treats an interface that can't be read as absent: they come and go
// while the list is being walked.
func adapters() []adapter {
	interfaces, _ := net.Interfaces()
	list := make([]adapter, 0, len(interfaces))
	for _, in := range interfaces {
		a := adapter{name: in.Name, flags: in.Flags, mac: in.HardwareAddr}
		addrs, _ := in.Addrs()
		for _, addr := range addrs {
			if prefix, err := netip.ParsePrefix(addr.String()); err == nil {
				a.addrs = append(a.addrs, prefix.Addr().Unmap())
			}
		}
		list = append(list, a)
	}
	return list
}

// rank ignores the routing table on purpose. A party's Wi-Fi often has no
// default route, and where there is one it may lead into a VPN or up the
// cable of a laptop that serves the phones from its own hotspot.
func rank(adapters []adapter) []Candidate {
	const live = net.FlagUp | net.FlagRunning
	var list []Candidate
	for _, a := range adapters {
		if a.flags&live != live || a.flags&net.FlagLoopback != 0 {
			continue
		}
		for _, addr := range a.addrs {
			// An IPv6 link-local address needs a zone, which browsers refuse in a URL.
			if addr.IsLoopback() || translationRange.Contains(addr) || addr.Is6() && addr.IsLinkLocalUnicast() {
				continue
			}
			list = append(list, Candidate{Addr: addr, Interface: a.name, Kind: a.kind(addr)})
		}
	}
	slices.SortStableFunc(list, func(a, b Candidate) int {
		return cmp.Or(
			trueFirst(a.Kind.Reachable(), b.Kind.Reachable()),
			trueFirst(a.Addr.Is4(), b.Addr.Is4()),
			trueFirst(a.Addr.IsPrivate(), b.Addr.IsPrivate()),
			cmp.Compare(a.Kind, b.Kind),
			trueFirst(slices.Contains(hotspots, a.Addr), slices.Contains(hotspots, b.Addr)),
			trueFirst(homeRange.Contains(a.Addr), homeRange.Contains(b.Addr)),
		)
	})
	return list
}

// translationRange holds the IPv4 address that a machine gives itself on a
// network with only IPv6 (RFC 7335). No other device can reach it.
var translationRange = netip.MustParsePrefix("192.0.0.0/29")

// homeRange is where nearly every household router puts its clients.
var homeRange = netip.MustParsePrefix("192.168.0.0/16")

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
