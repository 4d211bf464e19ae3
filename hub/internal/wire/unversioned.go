package wire

import (
	"siam/hub/internal/refusal"
	"siam/views/text"
)

// Error ("error") says that a request changed nothing.
type Error struct {
	Type      string `json:"type,omitempty"` // absent over HTTP
	Code      string `json:"code"`
	Message   string `json:"message"`             // in the connection's language
	For       string `json:"for,omitempty"`       // the type of the refused request
	RequestID string `json:"requestId,omitempty"` // its id, if it had one
}

// ErrorFor words the refusal of a socket's request.
func ErrorFor(request string, r *refusal.Refusal, lang text.Lang) Error {
	return Error{Type: "error", Code: string(r.Code), Message: r.In(lang), For: request}
}

// Pong ("pong") answers a ping. It also ends the catch-up of a connection that
// asked for presence, since replayed events carry clocks that are out of date.
type Pong struct {
	Type  string `json:"type"`
	At    int    `json:"at"` // the room's version
	Clock *Clock `json:"clock,omitempty"`
}

// You ("you") replaces the snapshot's Viewer. A connection that asked for
// presence gets it after a catch-up, and after each event that changes it.
type You struct {
	Type string `json:"type"`
	Viewer
}

// Presence ("presence") says who is there, to connections that asked for it.
// It comes at most about twice a second.
type Presence struct {
	Type     string             `json:"type"`
	Seats    Sides[*Attendance] `json:"seats"` // null for a free seat
	Watching int                `json:"watching"`
	Learning int                `json:"learning,omitzero"` // guests with no seat who are taking the lesson
	Names    []string           `json:"names"`             // of the first few spectators who gave one
	Queue    []Challenger       `json:"queue,omitempty"`
}

// Challenger is a spectator who waits to play the winner.
type Challenger struct {
	ID   string `json:"id"`   // their Viewer.Me
	Name string `json:"name"` // empty while it is kept from the players
	Here bool   `json:"here"`
}

// Attendance is whether a player has the room open.
type Attendance struct {
	Here bool `json:"here"`
	// Elsewhere says that they are here only by way of another page.
	Elsewhere bool `json:"elsewhere,omitzero"`
	// Learning says that they are taking the lesson.
	Learning bool `json:"learning,omitzero"`
	// GraceMs, for a player who is here in a game that waits for days, is the WaitMs that they would have if they left now.
	GraceMs int64 `json:"graceMs,omitzero"`
	// WaitMs, for an absent player, is how long until the game can be claimed
	// or, before the first move and between games, until they can be unseated.
	WaitMs int64 `json:"waitMs"`
}

// ChatLog ("chatLog") replaces the chat, when lines that a player was not shown
// become theirs to read.
type ChatLog struct {
	Type string `json:"type"`
	Chat []Line `json:"chat"`
}

// CarryCode ("carryCode") answers a carry request. The page at
// /r/{id}/carry/{code} moves the seat to the device that confirms it, once.
type CarryCode struct {
	Type      string `json:"type"`
	Code      string `json:"code"`
	ExpiresMs int64  `json:"expiresMs"` // from now
}
