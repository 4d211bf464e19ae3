package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"siam/game/cli/command"
	"siam/hub"
	"siam/hub/internal/desktop"
	"siam/hub/internal/store"
)

const openHelp = `Serves as siam does, and opens the browser on a page that offers Play and Host a
party. If Siam already runs on the data folder, it opens that one. It takes the
next free port unless -addr names one. A double click on the program does this.`

func open(ctx context.Context, c *command.Call) error {
	settings := serverFlags(c.Flags)
	if _, err := c.Parse(); err != nil {
		return err
	}
	return settings.open(ctx, c)
}

// open holds any error on the screen, since whoever runs it may have no other.
func (s *settings) open(ctx context.Context, c *command.Call) error {
	err := s.serveAndBrowse(ctx, c)
	if err != nil {
		desktop.Hold(ctx, err, os.Stdin, c.Stderr.To)
	}
	return err
}

func (s *settings) serveAndBrowse(ctx context.Context, c *command.Call) error {
	if s.browseRunning(ctx, c, 1) == nil {
		return nil
	}
	listener, err := listenNear(c.Flags, s.addr, 0)
	if err != nil {
		return err
	}
	err = s.serve(ctx, listener, c.Stderr.To, func(h *hub.Hub) error {
		s.printAddresses(c.Stdout, h.BasePath())
		c.Stdout.Printf("Keep this window open while you play. Closing it stops Siam, and loses nothing.\n")
		browse(c, s.siteNote(h.BasePath()).Local)
		return nil
	})
	if errors.Is(err, store.ErrInUse) { // a second click, which the first overtook
		return s.browseRunning(ctx, c, 20)
	}
	return err
}

// browseRunning opens the server that has the data folder. One that has just started may need a moment to say where it is.
func (s *settings) browseRunning(ctx context.Context, c *command.Call, tries int) (err error) {
	for try := range tries {
		if try > 0 {
			time.Sleep(250 * time.Millisecond)
		}
		var site string
		if site, err = runningSite(ctx, s.hub.DataDir); err == nil {
			c.Stdout.Printf("Siam is already running at %s\n", site)
			browse(c, site)
			return nil
		}
	}
	return errors.Join(errors.New("another siam has the data folder, but does not answer: stop it, and start again"), err)
}

func browse(c *command.Call, site string) {
	if err := desktop.Browse(site + "/start"); err != nil {
		c.Stderr.Printf("Open %s/start in your browser. Siam could not: %v\n", site, err)
	}
}
