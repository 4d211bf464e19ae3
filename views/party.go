package views

import "encoding/json"

// Party is a party as its pages begin. Their scripts draw the rest, and keep it current.
type Party struct {
	ID    string
	Title string // may be empty
	// State is the "party" message for this guest, and Address how guests get in.
	State   json.RawMessage
	Address any
}

func (party Party) title(p Page) string {
	if party.Title == "" {
		return p.T("party.title")
	}
	return party.Title
}

func (party Party) data() any { return map[string]any{"state": party.State, "address": party.Address} }

// botLevels is how many levels of the computer a host can seat.
const botLevels = 5
