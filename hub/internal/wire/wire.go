// Package wire holds the JSON messages of the public protocol, and checks the
// fields that clients send. It knows no room and does no I/O.
//
// Every change to a room is an event with a version. Replies to one
// connection, and presence, have none.
package wire

import (
	"encoding/json"
	"fmt"
)

// Encode returns a message's JSON. Messages are plain data, so a failure is a
// fault in this program.
func Encode(message any) []byte {
	if moved, is := message.(Moved); is {
		return moved.encode()
	}
	data, err := json.Marshal(message)
	if err != nil {
		panic(fmt.Sprintf("wire: cannot encode %T: %v", message, err))
	}
	return data
}

// Sides holds one value for each side.
type Sides[T any] struct {
	E T `json:"e"`
	R T `json:"r"`
}

// BySide names the values of an array that is indexed by game.Side.
func BySide[T any](values [2]T) Sides[T] { return Sides[T]{values[0], values[1]} }
