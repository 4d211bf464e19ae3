package people

import (
	"context"

	"siam/hub/internal/guest"
	"siam/hub/internal/wire"
)

// Name returns the name that a person last chose in any of their browsers, or "".
// A stored name of which nothing can be seen counts as none.
func (d *Directory) Name(ctx context.Context, who guest.Person) (string, error) {
	name, err := d.config.Journal.NameOf(ctx, who.Strings())
	return wire.FitName(name), err
}

// SetName checks and stores a person's name. It is kept with the browser that
// set it, so each side of an undone join has its own name again.
func (d *Directory) SetName(ctx context.Context, who guest.Person, name string) error {
	if who.Browser == "" {
		return errNoToken
	}
	name, err := wire.CleanName(name)
	if err != nil {
		return err
	}
	return d.config.Journal.SetName(ctx, string(who.Browser), name, d.config.Now())
}
