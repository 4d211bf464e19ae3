package room

import (
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
)

// ErrNoRoom is the refusal for a room that does not exist.
var ErrNoRoom = refusal.NotFound.New("noRoom")

// Streams is how rooms are journalled.
var Streams = &stream.Kind[*table.Table, table.Change]{Name: table.Kind, Codec: table.Codec, New: table.New, Missing: ErrNoRoom}
