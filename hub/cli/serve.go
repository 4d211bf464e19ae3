package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"siam/hub"
	"siam/hub/internal/lan"
)

// How long a stopping server waits for requests, and then for sockets.
const (
	requestGrace = 2 * time.Second
	socketGrace  = 3 * time.Second
)

func serve(ctx context.Context, args []string, t terminal) error {
	flags := flag.NewFlagSet("siam", flag.ContinueOnError)
	settings := serverFlags(flags)
	askedVersion := flags.Bool("version", false, "print the version")
	if _, err := parse(flags, args, t, overview); err != nil {
		return err
	}
	if *askedVersion {
		t.say("%s", versionLine())
		return nil
	}
	listener, err := listen(settings.addr, "-addr")
	if err != nil {
		return err
	}
	return settings.serve(ctx, listener, t, func(*hub.Hub) error {
		settings.announce(t)
		return nil
	})
}

func splitAddr(addr, flagName string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(addr); err != nil {
		err = wrongCall{fmt.Errorf("%s takes host:port or :port, such as :8080, not %q", flagName, addr)}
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
func (s *settings) serve(ctx context.Context, listener net.Listener, t terminal, ready func(*hub.Hub) error) error {
	defer func() { _ = listener.Close() }() // the server has closed it, unless it never started
	log := s.logger(t.err)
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

// announce prints where the site can be opened, the local address first.
func (s *settings) announce(t terminal) {
	addr := s.hub.Addr
	base := strings.TrimSuffix("/"+strings.Trim(s.hub.BasePath, "/"), "/")
	local := addr.String()
	if addr.Addr().IsUnspecified() {
		local = fmt.Sprintf("localhost:%d", addr.Port())
	}
	t.say("Siam is ready at http://%s%s", local, base)
	for _, reachable := range lan.Reaching(addr.Addr()) {
		t.say("On this network: http://%s%s", netip.AddrPortFrom(reachable, addr.Port()), base)
	}
	if s.hub.PublicURL != "" {
		t.say("Links are shared as %s", s.hub.PublicURL)
	}
}
