package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Kind says what sort of network an address is on. Lower is likelier to hold phones.
type Kind int

// The kinds of network.
const (
	Wireless  Kind = iota // Wi-Fi, or this machine's own hotspot
	Network               // a cable, or an adapter whose name says nothing
	LinkLocal             // self-assigned, because no router answered
	VPN                   // a tunnel or a mobile modem
	Virtual               // containers and virtual machines
)

// Reachable reports whether phones in the same room can be expected to reach such an address.
func (k Kind) Reachable() bool { return k <= Network }

// String returns the kind's name, which is also its key in the text catalogue.
func (k Kind) String() string {
	return [...]string{"wireless", "network", "linkLocal", "vpn", "virtual"}[k]
}

// macWiFi is the Wi-Fi adapter of every Mac laptop. No other system has the name.
const macWiFi = "en0"

// Unix names are matched by how they begin. Windows names are phrases, which
// their owner's language changes, so those are matched by a word within.
var (
	virtualPrefixes = []string{"docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vnic", "vmenet", "lxc", "lxd",
		"incus", "podman", "cni", "flannel", "cali", "cilium", "kube", "waydroid", "mpqemu", "dummy", "bridge1"}
	virtualWords   = []string{"vmware", "virtualbox", "hyper-v", "wsl", "bluetooth", "loopback"}
	tunnelPrefixes = []string{"tun", "tap", "utun", "wg", "zt", "feth", "ppp", "ipsec", "gpd", "cscotun", "ham",
		"nebula", "ww", "rmnet"}
	tunnelWords = []string{"vpn", "tailscale", "wireguard", "zerotier", "nordlynx", "mullvad", "proton", "warp",
		"hamachi", "teredo", "anyconnect"}
	wirelessPrefixes = []string{"wl", "ap0"}
	wirelessWords    = []string{"wi-fi", "wifi", "wireless"}

	// The host-side adapters of Docker, VirtualBox, VMware and Parallels. Windows calls some "Ethernet 2".
	virtualMACs = []string{"02:42:", "0a:00:27:", "00:50:56:c0:", "00:1c:42:00:00:"}

	// Tailscale and its like take their addresses from the carrier-grade NAT range.
	overlayRange = netip.MustParsePrefix("100.64.0.0/10")

	// The addresses that macOS and Windows give themselves when they share a connection as a hotspot.
	hotspots = []netip.Addr{netip.MustParseAddr("192.168.2.1"), netip.MustParseAddr("192.168.137.1")}
)

func (a adapter) kind(addr netip.Addr) Kind {
	name := strings.ToLower(a.name)
	switch {
	case slices.Contains(hotspots, addr):
		return Wireless
	case a.isExternalSwitch():
		return Network
	case begins(name, virtualPrefixes) || holds(name, virtualWords) || begins(a.mac.String(), virtualMACs):
		return Virtual
	case begins(name, tunnelPrefixes) || holds(name, tunnelWords) || a.flags&net.FlagPointToPoint != 0:
		return VPN
	case addr.IsLinkLocalUnicast():
		return LinkLocal
	case begins(name, wirelessPrefixes) || holds(name, wirelessWords) || name == macWiFi:
		return Wireless
	case overlayRange.Contains(addr):
		return VPN
	}
	return Network
}

// isExternalSwitch recognises a Hyper-V switch that has taken over a real
// network card: it keeps the card's MAC, where an internal one has Microsoft's.
func (a adapter) isExternalSwitch() bool {
	return strings.HasPrefix(a.name, "vEthernet") && len(a.mac) > 0 && !strings.HasPrefix(a.mac.String(), "00:15:5d:")
}

func begins(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(s, p) })
}

func holds(s string, words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(s, w) })
}
