package wire

import "siam/hub/internal/refusal"

const maxRequestID = 64

// Ticket is the optional part of a room's request or a party's command that
// lets a client send it until it is answered, and have it carried out once.
type Ticket struct {
	// RequestID is the client's name for the request, which the guest gives to no other.
	RequestID string `json:"requestId"`
	// CheckOnly asks whether the request has been carried out, and leaves it undone if not.
	CheckOnly bool `json:"checkOnly"`
}

// Check refuses a ticket that is malformed.
func (t Ticket) Check() error {
	switch {
	case len(t.RequestID) > maxRequestID:
		return refusal.BadMessage.New("longRequestId", "max", maxRequestID)
	case t.CheckOnly && t.RequestID == "":
		return Missing("requestId")
	}
	return nil
}

// Ack ("ack") says that a request with an id has been carried out, now or
// before. It follows the request's events.
type Ack struct {
	Type      string `json:"type"`
	RequestID string `json:"requestId"`
}
