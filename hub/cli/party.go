package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"

	"siam/game/cli/command"
	"siam/hub"
	"siam/hub/internal/lan"
	"siam/views/link"
)

const partyHelp = `Serves as siam does, and opens a party for the phones on this network.
It prints the guests' address, its QR code, and the host's private link.
A party that its host has not closed is resumed on its old port, with its
members and its season, so a club runs the same command each week.
It asks the system to stay awake meanwhile.`

func hostParty(ctx context.Context, c *command.Call) error {
	settings := serverFlags(c.Flags)
	startOver := c.Flags.Bool("new", false, "open a new party, even if the last one is unfinished")
	resume := c.Flags.String("resume", "", "go on with the party of this `id`, even if it is closed or not the last")
	title := c.Flags.String("title", "", "the `name` of a new party, shown on the wall")
	mdns := c.Flags.Bool("mdns", true, "announce "+lan.Name+" on the guests' network")
	if _, err := c.Parse(); err != nil {
		return err
	}
	if *startOver && *resume != "" {
		return errors.New("-new and -resume ask for different parties: give one of them")
	}
	last, err := readLastParty(settings.hub.DataDir)
	wanted := last
	switch {
	case *startOver:
		wanted = lastParty{}
	case *resume != "":
		wanted.ID = *resume
	case err != nil:
		return err
	}
	listener, err := listenNear(c.Flags, settings.addr, wanted.Port)
	if err != nil {
		return err
	}
	guests := &guestListener{Listener: listener, connected: make(chan struct{})}

	ctx, stop := context.WithCancel(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stop()
	return settings.serve(ctx, guests, c.Stderr.To, func(h *hub.Hub) error {
		if *resume != "" {
			if err := h.ReopenParty(ctx, *resume); err != nil {
				return fmt.Errorf("cannot resume the party %q from %s: %w", *resume, settings.hub.DataDir, err)
			}
		}
		id, key, err := h.HostParty(ctx, wanted.ID, *title)
		if err != nil {
			return err
		}
		if err := (lastParty{id, settings.hub.Addr.Port()}).save(settings.hub.DataDir); err != nil {
			return err
		}
		console := &partyConsole{
			out: c.Stdout, id: id, addr: settings.hub.Addr, base: link.Base(h.BasePath()),
			public: settings.hub.PublicURL != "", guestOrigin: h.PartyOrigin,
		}
		console.printLinks(key)
		console.printResumption(last, id == wanted.ID)
		var announced func(error)
		if *mdns && !console.public {
			announced = console.nameAnnounced
		}
		watchers.Go(func() { console.stayAwake(ctx) })
		watchers.Go(func() { h.FollowNetwork(ctx, console.networkChanged, announced) })
		watchers.Go(func() { console.hintUnless(ctx, guests.connected) })
		return nil
	})
}

// guestListener is a listener that notices the first connection from another machine.
type guestListener struct {
	net.Listener
	connected chan struct{}
	once      sync.Once
}

func (l *guestListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err == nil {
		from, to := conn.RemoteAddr().(*net.TCPAddr).IP, conn.LocalAddr().(*net.TCPAddr).IP
		if !from.IsLoopback() && !from.Equal(to) {
			l.once.Do(func() { close(l.connected) })
		}
	}
	return conn, err
}
