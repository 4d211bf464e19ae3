package people

import (
	"cmp"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// The limits of a person.
const (
	CodeLife    = 10 * time.Minute
	UndoLife    = 7 * 24 * time.Hour
	MaxBrowsers = 20  // at once
	maxEver     = 100 // with those that were cut off
	maxCodes    = 16  // of one browser; the oldest gives way
)

// record is one person as plain data. It is stored: a field may be added, and none may change.
//
// Each join ties two browsers of different people, so the joins form a tree, and
// undoing one parts the tree in two. Whatever a browser does to the person is
// kept under its id, so that its effect on the other part ends with the undo.
type record struct {
	Browsers []browser `json:"browsers"`
	Joins    []join    `json:"joins,omitempty"` // oldest first
	Codes    []code    `json:"codes,omitempty"` // oldest first
}

type browser struct {
	ID    guest.ID `json:"id"`
	Agent Agent    `json:"agent,omitzero"`
	CutBy guest.ID `json:"cutBy,omitempty"`
}

type join struct {
	Maker guest.ID `json:"maker"` // of the code
	Taker guest.ID `json:"taker"`
	Code  string   `json:"code"` // its digest
	AtMs  int64    `json:"at"`
}

func (j join) id() string { return j.Taker.Alias(j.Code) }

func (j join) undoUntil() time.Time { return time.UnixMilli(j.AtMs).Add(UndoLife) }

var (
	// ErrCutOff refuses a token that has been revoked.
	ErrCutOff = refusal.BadToken.Saying("person.errCutOff")
	// ErrAlreadyJoined refuses a code of the caller's own person.
	ErrAlreadyJoined = refusal.Stale.Saying("person.errAlready")
	// ErrNoUndo refuses to undo a join that is gone, or is not the caller's to undo.
	ErrNoUndo = refusal.NotFound.Saying("person.errNoUndo")

	errNoToken   = refusal.NoToken.New("noToken")
	errOwnCode   = refusal.NotAllowed.Saying("person.errOwnCode")
	errNoCode    = refusal.NotFound.Saying("person.errNoCode")
	errNoBrowser = refusal.NotFound.Saying("person.errNoBrowser")
	errCutSelf   = refusal.NotAllowed.Saying("person.errCutSelf")
	errCrowded   = refusal.NotAllowed.Saying("person.errCrowded", "max", MaxBrowsers)
	errWorn      = refusal.NotAllowed.Saying("person.errWorn", "max", maxEver)
)

func alone(id guest.ID) *record { return &record{Browsers: []browser{{ID: id}}} }

// browser returns the person's browser with an id, or nil.
func (r *record) browser(id guest.ID) *browser {
	if i := slices.IndexFunc(r.Browsers, func(b browser) bool { return b.ID == id }); i >= 0 {
		return &r.Browsers[i]
	}
	return nil
}

func (r *record) isCutOff(id guest.ID) bool { return r.browser(id).CutBy != "" }

// active lists the browsers that are not cut off.
func (r *record) active() (ids []guest.ID) {
	for _, b := range r.Browsers {
		if b.CutBy == "" {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// person returns the person as one of their browsers carries it.
func (r *record) person(id guest.ID) guest.Person {
	p := guest.Person{Browser: id, CutOff: r.isCutOff(id)}
	for _, b := range r.Browsers {
		if b.ID != id {
			p.Joined = append(p.Joined, b.ID)
		}
	}
	return p
}

// reach returns the browsers that some joins tie to one of them.
func reach(from guest.ID, joins []join) map[guest.ID]bool {
	reached := map[guest.ID]bool{from: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, j := range joins {
			if reached[j.Maker] || reached[j.Taker] {
				reached[j.Maker], reached[j.Taker] = true, true
			}
		}
	}
	return reached
}

// settledWith returns the browsers that no undo can part from one of them.
func (r *record) settledWith(id guest.ID, now time.Time) map[guest.ID]bool {
	return reach(id, keep(r.Joins, func(j join) bool { return !now.Before(j.undoUntil()) }))
}

// sideOf returns the browsers that would stay with one of them if join i were undone.
func (r *record) sideOf(id guest.ID, i int) map[guest.ID]bool {
	return reach(id, slices.Concat(r.Joins[:i], r.Joins[i+1:]))
}

// mayUndo reports whether a browser may undo join i. It must have been part of
// that join, so that a latecomer cannot break up what the other side brought.
// Only its own side can take the right away, by cutting it off.
func (r *record) mayUndo(id guest.ID, i int, now time.Time) bool {
	j := r.Joins[i]
	return now.Before(j.undoUntil()) && reach(j.Maker, r.Joins[:i+1])[id] && !r.sideOf(id, i)[r.browser(id).CutBy]
}

// joinWith returns the person that a code of r makes of r and the taker's person.
func (r *record) joinWith(other *record, c code, taker guest.ID, now time.Time) (*record, error) {
	both := &record{slices.Concat(r.Browsers, other.Browsers), slices.Concat(r.Joins, other.Joins), slices.Concat(r.Codes, other.Codes)}
	switch {
	case len(both.active()) > MaxBrowsers:
		return nil, errCrowded
	case len(both.Browsers) > maxEver:
		return nil, errWorn
	}
	slices.SortStableFunc(both.Joins, func(a, b join) int { return cmp.Compare(a.AtMs, b.AtMs) })
	slices.SortStableFunc(both.Codes, func(a, b code) int { return cmp.Compare(a.MadeMs, b.MadeMs) })
	at := now.UnixMilli()
	if len(both.Joins) > 0 {
		at = max(at, both.Joins[len(both.Joins)-1].AtMs) // another node's clock may be ahead
	}
	both.Joins = append(both.Joins, join{c.Maker, taker, c.Digest, at})
	if !c.Recovery {
		both.Codes = keep(both.Codes, func(kept code) bool { return kept.Digest != c.Digest })
	}
	return both, nil
}

// cutOff revokes a browser's token, and returns its id, which stays with the person.
func (r *record) cutOff(by guest.ID, alias string) (guest.ID, error) {
	for i := range r.Browsers {
		switch b := &r.Browsers[i]; {
		case aliasOf(b.ID) != alias:
		case b.ID == by:
			return "", errCutSelf
		default:
			b.CutBy = cmp.Or(b.CutBy, by)
			return b.ID, nil
		}
	}
	return "", errNoBrowser
}

// aliasOf names a browser to its person, without giving its id away.
func aliasOf(id guest.ID) string { return id.Alias("browsers") }

// undo returns the two people that undoing a join leaves, the caller's first.
func (r *record) undo(by guest.ID, id string, now time.Time) ([]*record, error) {
	i := slices.IndexFunc(r.Joins, func(j join) bool { return j.id() == id })
	if i < 0 || !r.mayUndo(by, i, now) {
		return nil, ErrNoUndo
	}
	mine := r.sideOf(by, i)
	return []*record{r.part(func(id guest.ID) bool { return mine[id] }), r.part(func(id guest.ID) bool { return !mine[id] })}, nil
}

// part returns some of the browsers as a person, free of what the others did to them.
func (r *record) part(has func(guest.ID) bool) *record {
	part := &record{
		Browsers: keep(r.Browsers, func(b browser) bool { return has(b.ID) }),
		Joins:    keep(r.Joins, func(j join) bool { return has(j.Maker) && has(j.Taker) }),
		Codes:    keep(r.Codes, func(c code) bool { return has(c.Maker) }),
	}
	for i, b := range part.Browsers {
		if !has(b.CutBy) {
			part.Browsers[i].CutBy = ""
		}
	}
	for i, c := range part.Codes {
		part.Codes[i].CancelledBy = keep(c.CancelledBy, has)
	}
	return part
}

// keep returns a new list of the items that pass a test.
func keep[T any](list []T, passes func(T) bool) (kept []T) {
	for _, item := range list {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
