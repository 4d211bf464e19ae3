package cli

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"strconv"
	"syscall"

	"siam/game/cli/command"
)

func splitAddr(addr, flagName string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(addr); err != nil {
		err = command.Wrongf("%s takes host:port or :port, such as :8080, not %q", flagName, addr)
	}
	return host, port, err
}

// inUseOnWindows is WSAEADDRINUSE, which Go does not take for EADDRINUSE.
const inUseOnWindows = syscall.Errno(10048)

func listen(addr, flagName string) (net.Listener, error) {
	_, port, err := splitAddr(addr, flagName)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", addr)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, inUseOnWindows):
		return nil, fmt.Errorf("%w: another program has port %s (stop it, or choose another address with %s)", err, port, flagName)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("%w: this user may not open port %s (on Linux, run: sudo setcap cap_net_bind_service=+ep %s; or choose another address with %s)",
			err, port, os.Args[0], flagName)
	}
	return nil, fmt.Errorf("%w (choose another address with %s)", err, flagName)
}

func isGiven(flags *flag.FlagSet, name string) (given bool) {
	flags.Visit(func(f *flag.Flag) { given = given || f.Name == name })
	return given
}

// portsToTry is how far past a taken port listenNear looks for a free one.
const portsToTry = 20

// listenNear listens exactly where -addr says, if it names a port. Otherwise it takes
// the last port, unless that is zero, or failing that the first free one from the default.
func listenNear(flags *flag.FlagSet, addr string, lastPort uint16) (net.Listener, error) {
	given := isGiven(flags, "addr")
	host, portText, _ := net.SplitHostPort(addr) // listen words the error
	port, err := strconv.Atoi(portText)
	if err != nil || given && port != 0 {
		return listen(addr, "-addr")
	}
	var ports []int
	if lastPort != 0 {
		ports = append(ports, int(lastPort))
	}
	for next := port; !given && next < port+portsToTry; next++ {
		ports = append(ports, next)
	}
	for _, port := range ports {
		if listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port))); err == nil {
			return listener, nil
		}
	}
	return listen(addr, "-addr")
}
