package lan

import (
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

// card reads "name|mac|address address…" as an adapter that is up.
func card(spec string) adapter {
	fields := strings.Split(spec, "|")
	a := adapter{name: fields[0], flags: net.FlagUp | net.FlagRunning}
	a.mac, _ = net.ParseMAC(fields[1])
	for addr := range strings.FieldsSeq(fields[2]) {
		a.addrs = append(a.addrs, netip.MustParseAddr(addr))
	}
	return a
}

func reachable(adapters ...adapter) []string {
	var addrs []string
	for _, c := range rank(adapters) {
		if c.Kind.Reachable() {
			addrs = append(addrs, c.Addr.String())
		}
	}
	return addrs
}

func TestTheAddressThatPhonesCanReachComesFirst(t *testing.T) {
	for _, c := range []struct {
		name  string
		cards []string
		want  string
	}{
		{"Linux with Docker and a VPN", []string{"lo||127.0.0.1 ::1", "docker0||172.17.0.1", "br-5f2a||192.168.48.1",
			"virbr0||192.168.122.1", "tun0||10.8.0.2", "tailscale0||100.90.1.2", "wlp3s0||fe80::1 10.0.0.7"}, "10.0.0.7"},
		{"a hotspot before the cable that feeds it", []string{"enp0s1||192.168.1.4", "wlan0||10.42.0.1"}, "10.42.0.1 192.168.1.4"},
		{"a bridge that holds the real card", []string{"br0||192.168.1.4"}, "192.168.1.4"},
		{"macOS with virtual machines", []string{"utun3||10.9.0.2", "bridge100||192.168.64.1", "en0||192.168.1.9"}, "192.168.1.9"},
		{"macOS sharing its connection", []string{"en0||10.1.1.9", "bridge100||192.168.2.1"}, "192.168.2.1 10.1.1.9"},
		{"macOS sharing a home network", []string{"en0||192.168.1.9", "bridge100||192.168.2.1"}, "192.168.2.1 192.168.1.9"},
		{"macOS on Wi-Fi and a dock's cable", []string{"en5||192.168.1.9", "en0||10.0.0.7"}, "10.0.0.7 192.168.1.9"},
		{"macOS on Wi-Fi with carrier addresses", []string{"en0||100.64.3.9"}, "100.64.3.9"},
		{"macOS on a hotspot with only IPv6", []string{"en0||192.0.0.2 fe80::1 2001:db8::7"}, "2001:db8::7"},
		{"the ends of the translation range", []string{"clat||192.0.0.0 192.0.0.7 192.0.0.8"}, "192.0.0.8"},
		{"Windows", []string{"Ethernet 2|0a:00:27:00:00:0b|192.168.56.1", "vEthernet (WSL)|00:15:5d:01:02:03|172.28.0.1",
			"VMware Network Adapter VMnet8||192.168.80.1", "OpenVPN Wintun||10.8.0.6", "Wi-Fi||10.0.0.12"}, "10.0.0.12"},
		{"Windows with an external switch", []string{"vEthernet (Office)|3c:52:82:01:02:03|192.168.1.3"}, "192.168.1.3"},
		{"inside a container", []string{"eth0|02:42:ac:11:00:02|172.17.0.2"}, ""},
		{"no router", []string{"wlan0||169.254.3.4 fe80::2"}, ""},
		{"IPv4 before IPv6, private before public", []string{"wlan0||fd00::5", "eth0||203.0.113.9", "eth1||172.20.10.2"},
			"172.20.10.2 203.0.113.9 fd00::5"},
	} {
		var adapters []adapter
		for _, spec := range c.cards {
			adapters = append(adapters, card(spec))
		}
		if got := reachable(adapters...); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %v, want %q", c.name, got, c.want)
		}
	}
}

func TestFlagsRuleOutWhatNamesDoNot(t *testing.T) {
	unplugged, tunnel := card("eth0||192.168.1.2"), card("office||192.168.9.2")
	unplugged.flags = net.FlagUp
	tunnel.flags |= net.FlagPointToPoint
	if got := reachable(unplugged, tunnel); len(got) != 0 {
		t.Errorf("got %v, want none", got)
	}
}

func TestUnlikelyAddressesAreListedLast(t *testing.T) {
	var got []string
	for _, c := range rank([]adapter{card("docker0||172.17.0.1"), card("tun0||10.8.0.2"), card("eth0||10.0.0.2")}) {
		got = append(got, c.Interface+" "+c.Kind.String())
	}
	if want := []string{"eth0 network", "tun0 vpn", "docker0 virtual"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
