package cli

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"

	"siam/game/cli/command"
	"siam/hub/internal/operator"
	"siam/hub/internal/web/caller"
)

const operatorHelp = `Prints a link to the operator's page: who is playing, the server's health, a
backup, and the means to take a room off the site. The link works once, within
ten minutes, and only over https or on the server's own machine.`

// opensOperatorsPage reports whether an address is https, or the server's own machine.
func opensOperatorsPage(site string) bool {
	address, err := url.Parse(site)
	return err == nil && (address.Scheme == "https" || caller.Caller{Host: address.Host}.OnServer())
}

func operatorLink(ctx context.Context, c *command.Call) (err error) {
	dir, database := storageFlags(c.Flags)
	public := c.Flags.String("public-url", "", "the site's `address` (default: where the server on the data folder is)")
	revoke := c.Flags.Bool("revoke", false, "cancel every link, and sign every browser out")
	if _, err := c.Parse(); err != nil {
		return err
	}
	journal, _, err := visitJournal(ctx, *dir, *database)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, journal.Close()) }()
	access := operator.AccessTo(journal)
	if *revoke {
		if err = access.Revoke(ctx); err == nil {
			c.Stdout.Printf("Every link is cancelled, and every browser is signed out.\n")
		}
		return err
	}

	var note siteNote
	if *database == "" {
		note, _ = readSiteNote(*dir) // no server has run here, or it was of a version that left none
	}
	site := strings.TrimRight(cmp.Or(*public, note.Public), "/")
	if !opensOperatorsPage(site) {
		site = cmp.Or(note.Local, "http://localhost"+defaultAddr)
	}
	code, err := access.NewLink(ctx)
	if err != nil {
		return err
	}
	c.Stdout.Printf("%s/operator/link/%s\nIt works once, within ten minutes. Keep it to yourself: the page gives out the whole database.\n", site, code)
	if !strings.HasPrefix(site, "https://") {
		c.Stdout.Printf("Without https it works only on the server's own machine, or through a tunnel such as ssh -L.\n")
	}
	return nil
}
