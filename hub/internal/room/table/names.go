package table

import (
	"siam/hub/internal/guest"
	"siam/hub/internal/wire"
)

// distinct numbers a name that passes for that of someone else who sits or queues.
// The very same name is kept, so that a program reads back what it sent: pages
// number those. A party tells its own players apart.
func (t *Table) distinct(name string, who guest.ID) string {
	if t.Setup.Party != "" || name == "" {
		return name
	}
	var taken []string
	for _, seat := range t.Seats {
		if seat != nil && seat.Bot == 0 && seat.Guest != who && seat.Name != name {
			taken = append(taken, seat.Name)
		}
	}
	for _, waiting := range t.Queue {
		if waiting.Guest != who && waiting.Name != name {
			taken = append(taken, waiting.Name)
		}
	}
	return wire.Distinct(name, taken)
}
