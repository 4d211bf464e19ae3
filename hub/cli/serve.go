package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"time"

	"siam/game/cli/command"
	"siam/hub"
	"siam/hub/internal/cores"
	"siam/hub/internal/desktop"
	"siam/hub/internal/lan"
)

// How long a stopping server waits for requests, and then for sockets.
const (
	requestGrace = 2 * time.Second
	socketGrace  = 3 * time.Second
)

func serve(ctx context.Context, c *command.Call) error {
	settings := serverFlags(c.Flags)
	domainFlags(c.Flags, &settings.domain)
	authorityFlags(c.Flags, &settings.domain)
	askedVersion := c.Flags.Bool("version", false, "print the version")
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *askedVersion {
		c.Stdout.Printf("%s\n", versionLine())
		return nil
	}
	if settings.domain.name == "" && desktop.DoubleClicked() {
		return settings.open(ctx, c)
	}
	listener, err := settings.listen(c.Flags)
	if err != nil {
		return err
	}
	return settings.serve(ctx, listener, c.Stderr.To, func(h *hub.Hub) error {
		settings.printAddresses(c.Stdout, h.BasePath())
		return nil
	})
}

func (s *settings) listen(flags *flag.FlagSet) (net.Listener, error) {
	if s.domain.name != "" {
		return s.listenOnDomain(flags)
	}
	return listen(s.addr, "-addr")
}

// serve runs a hub on a listener until ctx ends. It calls ready once it serves.
func (s *settings) serve(ctx context.Context, listener net.Listener, logTo io.Writer, ready func(*hub.Hub) error) error {
	defer func() { _ = listener.Close() }() // the server has closed it, unless it never started
	if plain := s.domain.plain; plain != nil {
		defer func() { _ = plain.Close() }()
	}
	cores.AddSpareThreads()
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
	if s.hub.Database == "" {
		s.siteNote(h.BasePath()).save(s.hub.DataDir)
	}
	running := &servers{failed: make(chan error, 2)}
	if s.domain.name == "" {
		running.serve(newServer(h, log), listener)
	} else {
		err = s.domain.serve(ctx, h, listener, log, running)
	}
	if err == nil {
		err = ready(h)
	}
	if err == nil {
		select {
		case err = <-running.failed:
		case <-ctx.Done():
			log.Info("stopping")
		}
	}
	return errors.Join(err, running.stop(h))
}

// servers are the one or two HTTP servers of a hub.
type servers struct {
	all    []*http.Server
	failed chan error
}

func (s *servers) start(server *http.Server, serve func() error) {
	s.all = append(s.all, server)
	go func() { s.failed <- serve() }()
}

func (s *servers) serve(server *http.Server, listener net.Listener) {
	s.start(server, func() error { return server.Serve(listener) })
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

// stop ends the servers. A client that is too slow to leave is cut off, which
// is no failure of the server's.
func (s *servers) stop(h *hub.Hub) error {
	requests, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	for _, server := range s.all {
		if server.Shutdown(requests) != nil {
			_ = server.Close() // it can fail only to close the listener a second time
		}
	}
	sockets, cancel := context.WithTimeout(context.Background(), socketGrace)
	defer cancel()
	if err := h.Shutdown(sockets); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// printAddresses prints where the site can be opened, the local address first.
func (s *settings) printAddresses(out *command.Printer, base string) {
	config := s.hub
	if s.domain.name != "" {
		out.Printf("Siam is starting at %s\n%s\n", s.siteNote(base).Public, s.domain.terms())
		return
	}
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
