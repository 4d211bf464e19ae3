package table

import (
	"time"

	"siam/hub/internal/refusal"
)

var errDelisted = refusal.NotAllowed.Saying("operator.delisted")

// Delist takes the room off the home page for good. It is the operator's, and names no guest.
type Delist struct{}

func (Delist) decide(t *Table, _ Call) ([]Change, error) {
	switch {
	case t.delisted:
		return nil, nil
	case t.Setup.Listed:
		return []Change{Listed{}, Delisted{}}, nil
	}
	return []Change{Delisted{}}, nil
}

// Delisted records a Delist.
type Delisted struct{}

func (Delisted) apply(t *Table, _ time.Time) { t.delisted = true }
