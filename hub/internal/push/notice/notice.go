// Package notice is what rooms and parties have to tell someone who is not
// there. It is plain data: package push words it and sends it.
package notice

import (
	"time"

	"siam/hub/internal/guest"
)

// Kind is the occasion of a notice.
type Kind string

// The kinds.
const (
	Turn   Kind = "turn"   // it is the guest's move
	Seated Kind = "seated" // their friend sat down
	Short  Kind = "short"  // their time is short
	Shared Kind = "shared" // another browser was let into their seat
	Asked  Kind = "asked"  // someone asks for their opponent's seat
	Called Kind = "called" // their party game is called
)

// Notice is for every browser of the person to whom a guest belongs.
type Notice struct {
	To       guest.ID
	Kind     Kind
	Place    string    // the room, or for Called the party
	Opponent string    // their name
	Deadline time.Time // after which the notice is of no use, or zero
}
