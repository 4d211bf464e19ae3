package views

import (
	"slices"
	"time"
)

// Operator is the operator's page.
type Operator struct {
	Health Health
	Done   string // what the last form did, if anything
	Games  int    // that are being played, of which Playing shows the latest

	Reported, Playing, Listed []OperatorRoom
	Parties                   []OperatorParty
	Barred                    []OperatorGuest

	// Find is a link that the operator has typed, and the others what it leads to.
	Find         string
	Found        []OperatorRoom
	FoundParties []OperatorParty
}

// Health is how one server is doing. Sizes are in bytes.
type Health struct {
	Trouble                error
	Up                     time.Duration
	Rooms, Connections     int64
	Memory, Database, Free int64
	Embedded               bool // the database is a file, with Free left on its disk
}

// OperatorRoom is a room with the ids of those who sit in it.
type OperatorRoom struct {
	GameCard
	Guests [2]string
}

// OperatorParty is a party in the operator's list.
type OperatorParty struct {
	ID, Title string
	Members   int
	Closed    bool
}

// OperatorGuest is a guest who is barred from the list.
type OperatorGuest struct{ ID, Name string }

func (o Operator) isBarred(id string) bool {
	return slices.ContainsFunc(o.Barred, func(g OperatorGuest) bool { return g.ID == id })
}

func (o Operator) isListed(id string) bool { return holdsRoom(o.Listed, id) }

func holdsRoom(rooms []OperatorRoom, id string) bool {
	return slices.ContainsFunc(rooms, func(r OperatorRoom) bool { return r.ID == id })
}

// size words a number of bytes in whole units.
func (p Page) size(bytes int64) string {
	unit := "kB"
	count := (bytes + 999) / 1000
	for _, larger := range []string{"MB", "GB"} {
		if count >= 10_000 {
			unit, count = larger, count/1000
		}
	}
	return p.T("operator.size", "n", count, "unit", unit)
}
