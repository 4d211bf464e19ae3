package lan

import (
	"context"
	"errors"
	"io"
	"net"
	"time"

	"github.com/pion/logging"
	"github.com/pion/mdns/v2"
	"golang.org/x/net/ipv4"
)

// Name is what a party is announced as.
const Name = "siam.local"

// Another machine has probeWait to say that the name is its own. It is asked
// several times, since multicast is easily lost.
const (
	probeWait     = 2 * time.Second
	probeInterval = 250 * time.Millisecond
)

var errNameTaken = errors.New("another machine on this network has the name")

// announce answers questions about Name, on the candidate's interface alone,
// until the result is closed.
func announce(ctx context.Context, c Candidate) (io.Closer, error) {
	if !c.Addr.Is4() {
		return nil, errors.New("the address is not IPv4")
	}
	probe, err := listenMDNS(c, mdns.WithQueryInterval(probeInterval))
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, probeWait)
	defer cancel()
	_, owner, err := probe.QueryAddr(ctx, Name)
	_ = probe.Close() // it has served its turn, whatever becomes of it
	if err == nil && owner.Unmap() != c.Addr {
		return nil, errNameTaken
	}
	return listenMDNS(c, mdns.WithLocalNames(Name), mdns.WithLocalAddress(c.Addr.AsSlice()))
}

func listenMDNS(c Candidate, options ...mdns.ServerOption) (*mdns.Conn, error) {
	adapter, err := net.InterfaceByName(c.Interface)
	if err != nil {
		return nil, err
	}
	// Listening on a multicast address shares the port with the system's own responder.
	socket, err := net.ListenPacket("udp4", mdns.DefaultAddressIPv4)
	if err != nil {
		return nil, err
	}
	// The library would log every odd packet of every printer on the network.
	silent := &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}
	conn, err := mdns.NewServer(ipv4.NewPacketConn(socket), nil,
		append(options, mdns.WithInterfaces(*adapter), mdns.WithLoggerFactory(silent))...)
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return conn, nil
}
