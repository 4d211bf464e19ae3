package wire

// Seating is what a viewer has to know of seats that are asked for, shared or lost.
type Seating struct {
	Asking   string `json:"asking,omitempty"`   // the code of the viewer's own request for a seat
	Asked    string `json:"asked,omitempty"`    // for a player, the code of someone's request
	AskedFor string `json:"askedFor,omitempty"` // and the side that it is for
	Newcomer bool   `json:"newcomer,omitempty"` // the viewer was let into another browser's seat
	// Shared counts those who were let into the viewer's seat, and can be thrown out.
	Shared int `json:"shared,omitempty"`
	// Lost is why the viewer has no seat: "carried", "refused" or "thrownOut".
	Lost string `json:"lost,omitempty"`
}

// Spectators ("spectators") is the list from which a room's maker mutes and ejects.
type Spectators struct {
	Type       string      `json:"type"`
	Closed     bool        `json:"closed"`
	Spectators []Spectator `json:"spectators"`
}

// Spectator is one of Spectators.
type Spectator struct {
	ID      string `json:"id"` // the From of their chat lines
	Name    string `json:"name"`
	Here    bool   `json:"here,omitempty"`
	Muted   bool   `json:"muted,omitempty"`
	Ejected bool   `json:"ejected,omitempty"`
}
