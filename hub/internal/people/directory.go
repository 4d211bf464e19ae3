// Package people knows which browsers are one person, and that person's name.
package people

import (
	"siam/hub/internal/guest"
	"siam/hub/internal/store"
)

// Directory is the way to every person. It is safe for concurrent use.
type Directory struct {
	journal *store.Journal
}

// New returns the directory of a journal.
func New(journal *store.Journal) *Directory { return &Directory{journal: journal} }

// Of returns the person of a guest id, from memory.
func (d *Directory) Of(id guest.ID) guest.Person { return guest.Alone(id) }
