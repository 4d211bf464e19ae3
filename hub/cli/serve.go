package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"siam/game/cli/command"
	"siam/hub"
	"siam/hub/internal/lan"
)

// How long a stopping server waits for requests, and then for sockets.
const (
	requestGrace = 2 * time.Second
	socketGrace  = 3 * time.Second
)

func serve(ctx context.Context, c *command.Call) error {
	settings := serverFlags(c.Flags)
	askedVersion := c.Flags.Bool("version", false, "print the version")
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *askedVersion {
		c.Stdout.Printf("%s\n", versionLine())
		return nil
	}
	listener, err := listen(settings.addr, "-addr")
	if err != nil {
		return err
	}
	return settings.serve(ctx, listener, c.Stderr.To, func(h *hub.Hub) error {
		printAddresses(c.Stdout, settings.hub, h.BasePath())
		return nil
	})
}

func splitAddr(addr, flagName string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(addr); err != nil {
		err = command.Wrongf("%s takes host:port or :port, such as :8080, not %q", flagName, addr)
	}
	return host, port, err
}

func listen(addr, flagName string) (net.Listener, error) {
	if _, _, err := splitAddr(addr, flagName); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w (choose another address with %s)", err, flagName)
	}
	return listener, nil
}

// serve runs a hub on a listener until ctx ends. It calls ready once it serves.
func (s *settings) serve(ctx context.Context, listener net.Listener, logTo io.Writer, ready func(*hub.Hub) error) error {
	defer func() { _ = listener.Close() }() // the server has closed it, unless it never started
	log := s.logger(logTo)
	s.hub.Log, s.hub.NoRateLimit = log, !s.rateLimit
	s.hub.Addr = listener.Addr().(*net.TCPAddr).AddrPort()

	stopMetrics, err := s.serveMetrics(log)
	if err != nil {
		return err
	}
	defer stopMetrics()
	h, err := hub.New(s.hub)
	if err != nil {
		return err
	}
	server := newServer(h, log)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()

	if err = ready(h); err == nil {
		select {
		case err = <-failed:
		case <-ctx.Done():
			log.Info("stopping")
		}
	}
	return errors.Join(err, stop(server, h))
}

func newServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      60 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

// stop ends the server. A client that is too slow to leave is cut off, which
// is no failure of the server's.
func stop(server *http.Server, h *hub.Hub) error {
	requests, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	if server.Shutdown(requests) != nil {
		_ = server.Close() // it can fail only to close the listener a second time
	}
	sockets, cancel := context.WithTimeout(context.Background(), socketGrace)
	defer cancel()
	if err := h.Shutdown(sockets); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// printAddresses prints where the site can be opened, the local address first.
func printAddresses(out *command.Printer, config hub.Config, base string) {
	out.Printf("Siam is ready at %s%s\n", localOrigin(config.Addr), base)
	for _, reachable := range lan.Reaching(config.Addr.Addr()) {
		out.Printf("On this network: http://%s%s\n", netip.AddrPortFrom(reachable, config.Addr.Port()), base)
	}
	if config.PublicURL != "" {
		out.Printf("Links are shared as %s\n", config.PublicURL)
	}
}

// localOrigin is how this machine reaches a server that listens at addr, on
// whatever network it is.
func localOrigin(addr netip.AddrPort) string {
	if addr.Addr().IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port())
	}
	return "http://" + addr.String()
}
