package lan

import "net/netip"

// Reaching lists the addresses, best first, at which other machines reach a
// server that listens on the given one.
func Reaching(listening netip.Addr) []netip.Addr {
	switch listening = listening.Unmap(); {
	case !listening.IsValid(), listening.IsLoopback():
		return nil
	case listening.IsUnspecified():
		return Addresses()
	}
	return []netip.Addr{listening}
}
