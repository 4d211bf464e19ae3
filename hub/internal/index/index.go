// Package index is what is stored about a stream beside its events, so that
// lists and link previews replay nothing. It is plain data: a room or a party
// fills it in, and package store keeps it.
package index

import (
	"slices"
	"time"
)

// WakeAhead is how long before its Wake a stream is loaded.
const WakeAhead = 2 * time.Minute

// A Listing says which lists hold a stream, and when it is loaded or deleted.
// Writing one costs several rows, so it stays the same through a quick game.
type Listing struct {
	// Kind and Parent are fixed by the write that creates the stream.
	Kind   string
	Parent string
	// Awake marks a stream that stays in memory though nobody asks for it.
	Awake  bool
	Listed bool
	// Expires is when the stream may be deleted. Zero keeps it.
	Expires time.Time
	// Finished is zero while something is unfinished. Retention counts from it.
	Finished time.Time
	// Members are the guests whose lists show the stream.
	Members []string
}

// Equal reports whether writing one listing over the other would change nothing.
func (a Listing) Equal(b Listing) bool {
	return a.Awake == b.Awake && a.Listed == b.Listed &&
		a.Expires.Equal(b.Expires) && a.Finished.Equal(b.Finished) && slices.Equal(a.Members, b.Members)
}

// A Summary is what lists show of a stream. It is written with every commit, as
// JSON that is a stored format: a field may be added, and none may change.
type Summary struct {
	Head any
	// Wake is the next deadline of a stream that is not Awake, or zero.
	Wake time.Time
	// Parts replace those of the same numbers.
	Parts []Part
}

// A Part is a finished piece of a stream, such as one game of a room.
type Part struct {
	Number int
	// Members are the guests whose lists show the part.
	Members []string
	// Head is what a list shows, and Detail what is read only for this part alone.
	Head, Detail any
}
