package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"sync"

	"siam/hub"
	"siam/hub/internal/backstage"
	"siam/hub/internal/lan"
	"siam/hub/internal/party"
	"siam/hub/internal/web"
)

const partyUsage = `Usage: siam party [flags]

Serves as siam does, and opens a party for the phones on this network.
It prints the guests' address, its QR code, and the host's private link.
A party that its host has not closed is resumed, on its old port.`

func hostParty(ctx context.Context, args []string, t terminal) error {
	flags := flag.NewFlagSet("siam party", flag.ContinueOnError)
	settings := serverFlags(flags)
	startOver := flags.Bool("new", false, "open a new party, even if the last one is unfinished")
	title := flags.String("title", "", "the `name` of a new party, shown on the wall")
	mdns := flags.Bool("mdns", true, "announce "+lan.Name+" on the guests' network")
	if _, err := parse(flags, args, t, partyUsage); err != nil {
		return err
	}
	var last lastParty
	if !*startOver {
		var err error
		if last, err = readLastParty(settings.hub.DataDir); err != nil {
			return err
		}
	}
	listener, err := listenForParty(flags, settings.addr, last.Port)
	if err != nil {
		return err
	}
	door := &doorway{Listener: listener, entered: make(chan struct{})}

	ctx, stop := context.WithCancel(ctx)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stop()
	return settings.serve(ctx, door, t, func(h *hub.Hub) error {
		site := backstage.Site(h)
		id, key, err := resumeOrOpen(ctx, site, last.ID, *title)
		if err != nil {
			return err
		}
		if err := (lastParty{id, site.Addr.Port()}).save(settings.hub.DataDir); err != nil {
			return err
		}
		beacon := lan.NewBeacon(site.Addr.Addr())
		site.HostParty(id, beacon)

		herald := &herald{terminal: t, site: site, id: id}
		herald.welcome(key, last)
		var named func(error)
		if *mdns && site.PublicURL == nil {
			named = herald.named
		}
		watchers.Go(func() { beacon.Follow(ctx, herald.moved, named) })
		watchers.Go(func() { herald.hintUnless(ctx, door.entered) })
		return nil
	})
}

// resumeOrOpen returns the party to host, and a key to it.
func resumeOrOpen(ctx context.Context, site *web.Server, last, title string) (id, key string, err error) {
	if last != "" {
		key, err := site.Parties.Resume(ctx, last)
		if err == nil {
			return last, key, nil
		}
		if !errors.Is(err, party.ErrClosed) && !errors.Is(err, party.ErrNoParty) {
			return "", "", fmt.Errorf("cannot resume the party %s (-new starts over): %w", last, err)
		}
	}
	return site.Parties.Open(ctx, title, "")
}

// doorway is a listener that notices the first connection from another machine.
type doorway struct {
	net.Listener
	entered chan struct{}
	once    sync.Once
}

func (d *doorway) Accept() (net.Conn, error) {
	conn, err := d.Listener.Accept()
	if err == nil {
		from, to := conn.RemoteAddr().(*net.TCPAddr).IP, conn.LocalAddr().(*net.TCPAddr).IP
		if !from.IsLoopback() && !from.Equal(to) {
			d.once.Do(func() { close(d.entered) })
		}
	}
	return conn, err
}
