package people

import (
	"context"
	"slices"
	"time"

	"siam/hub/internal/guest"
)

// Visitor is a browser that makes or uses a code.
type Visitor struct {
	ID    guest.ID
	Agent Agent
}

// NewLink returns a code that joins one browser to a visitor, once, within CodeLife.
func (d *Directory) NewLink(ctx context.Context, by Visitor) (string, error) {
	return d.newCode(ctx, by, false)
}

// NewRecovery returns a code that joins browsers to a visitor until a newer one cancels it.
func (d *Directory) NewRecovery(ctx context.Context, by Visitor) (string, error) {
	return d.newCode(ctx, by, true)
}

func (d *Directory) newCode(ctx context.Context, by Visitor, recovery bool) (string, error) {
	secret := newSecret()
	return secret, d.change(ctx, func(ctx context.Context, in *reading, now time.Time) ([]*record, error) {
		r, err := in.caller(ctx, by.ID)
		if err != nil {
			return nil, err
		}
		r.browser(by.ID).Agent = by.Agent
		r.addCode(code{Digest: digestOf(secret), Maker: by.ID, MadeMs: now.UnixMilli(), Recovery: recovery}, now)
		return []*record{r}, nil
	})
}

// Offer is a code as the one who is asked to confirm it may see it.
type Offer struct {
	From     guest.Person // as the browser that made the code carries it
	Agent    Agent        // of that browser
	Browsers int          // how many browsers gain all that the visitor has
	Made     time.Time
	Recovery bool
}

// Offer returns what a code would join a browser to, or why it would not. It changes nothing.
func (d *Directory) Offer(ctx context.Context, to guest.ID, secret string) (Offer, error) {
	_, offer, err := d.joined(ctx, &reading{journal: d.config.Journal}, Visitor{ID: to}, secret, d.config.Now())
	return offer, err
}

// Join makes one person of a visitor and the maker of a code. A refusal leaves the code good.
func (d *Directory) Join(ctx context.Context, by Visitor, secret string) error {
	return d.regroup(ctx, func(ctx context.Context, in *reading, now time.Time) ([]*record, error) {
		both, _, err := d.joined(ctx, in, by, secret, now)
		return []*record{both}, err
	})
}

// joined returns the person that a code would make.
func (d *Directory) joined(ctx context.Context, in *reading, by Visitor, secret string, now time.Time) (*record, Offer, error) {
	digest := digestOf(secret)
	mine, err := in.caller(ctx, by.ID)
	if err != nil {
		return nil, Offer{}, err
	}
	if slices.ContainsFunc(mine.Joins, func(j join) bool { return j.Code == digest && j.Taker == by.ID }) {
		return nil, Offer{}, ErrAlreadyJoined
	}
	theirs, err := in.find(ctx, digest)
	if err != nil {
		return nil, Offer{}, err
	} else if theirs == nil {
		return nil, Offer{}, errNoCode
	}
	c, err := theirs.codeFor(by.ID, digest, now)
	if err != nil {
		return nil, Offer{}, err
	}
	offer := Offer{theirs.person(c.Maker), theirs.browser(c.Maker).Agent, len(theirs.active()), time.UnixMilli(c.MadeMs), c.Recovery}
	if err := d.config.Rivals(ctx, offer.From, mine.person(by.ID)); err != nil {
		return nil, offer, err
	}
	mine.browser(by.ID).Agent = by.Agent
	both, err := theirs.joinWith(mine, c, by.ID, now)
	return both, offer, err
}

// CutOff revokes the token of another of a person's browsers, named as in their
// Overview, and deletes its subscriptions to notifications.
func (d *Directory) CutOff(ctx context.Context, by guest.ID, browser string) error {
	var cut guest.ID
	err := d.regroup(ctx, func(ctx context.Context, in *reading, _ time.Time) ([]*record, error) {
		r, err := in.caller(ctx, by)
		if err == nil {
			cut, err = r.cutOff(by, browser)
		}
		return []*record{r}, err
	})
	if err != nil {
		return err
	}
	return d.config.Journal.UnsubscribeAll(context.WithoutCancel(ctx), []string{string(cut)})
}

// Undo parts a person at a join, named as in their Overview. A browser that the
// other side has cut off may call it, and its token then works again.
func (d *Directory) Undo(ctx context.Context, by guest.ID, join string) error {
	return d.regroup(ctx, func(ctx context.Context, in *reading, now time.Time) ([]*record, error) {
		r, err := in.of(ctx, by)
		if err != nil {
			return nil, err
		}
		return r.undo(by, join, now)
	})
}
