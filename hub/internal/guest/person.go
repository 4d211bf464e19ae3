package guest

import "slices"

// Person is the set of guest ids that a caller carries: their browser's own, and
// those of the browsers joined to it. Journals name guests by id, so a room or a
// party asks which of these ids it knows. A Person is never changed once made.
type Person struct {
	// Browser is the caller's own id, under which new seats and places are taken.
	// It is empty for a caller with no token.
	Browser ID
	// Joined lists the person's other ids, those of cut-off browsers included.
	Joined []ID
	// CutOff is set if Browser's token is revoked.
	CutOff bool
}

// Alone returns the person who has one browser.
func Alone(id ID) Person { return Person{Browser: id} }

// Has reports whether an id is one of the person's.
func (p Person) Has(id ID) bool {
	return id != "" && (id == p.Browser || slices.Contains(p.Joined, id))
}

// IDs lists the person's ids, the browser's own first.
func (p Person) IDs() []ID {
	if p.Browser == "" {
		return nil
	}
	return append([]ID{p.Browser}, p.Joined...)
}

// Strings is IDs for the store.
func (p Person) Strings() []string {
	var ids []string
	for _, id := range p.IDs() {
		ids = append(ids, string(id))
	}
	return ids
}

// KnownBy returns the id under which a room or party knows the person: the first
// id to pass the earliest of the tests that any passes, or else the browser's own.
func (p Person) KnownBy(tests ...func(ID) bool) ID {
	if len(p.Joined) == 0 {
		return p.Browser
	}
	for _, passes := range tests {
		if passes(p.Browser) {
			return p.Browser
		}
		if i := slices.IndexFunc(p.Joined, passes); i >= 0 {
			return p.Joined[i]
		}
	}
	return p.Browser
}

// People tells rooms and parties who is one person. It answers from memory.
type People interface {
	// Of returns the person of a guest id.
	Of(id ID) Person
	// Settled reports whether two ids are one person's, beyond any undo.
	Settled(a, b ID) bool
	// Follow calls changed, on another goroutine, whenever the person of a guest
	// id changes. A call may still come after stop.
	Follow(id ID, changed func()) (stop func())
}

// Strangers are People of whom each has one browser.
type Strangers struct{}

// Of returns the id alone.
func (Strangers) Of(id ID) Person { return Alone(id) }

// Settled reports whether the ids are the same.
func (Strangers) Settled(a, b ID) bool { return a == b }

// Follow never calls.
func (Strangers) Follow(ID, func()) func() { return func() {} }
