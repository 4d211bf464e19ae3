package stream

import (
	"crypto/sha256"
	"encoding/binary"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/stream/event"
	"siam/hub/internal/wire"
)

var errNotCarriedOut = refusal.Stale.New("notCarriedOut")

// receipts is the requests that a journal's events came from. It is rebuilt at
// each load, so it outlives a restart and follows a stream to another node.
type receipts map[event.Receipt]struct{}

func (r receipts) add(receipt event.Receipt) {
	if receipt != 0 {
		r[receipt] = struct{}{}
	}
}

// receiptOf includes the guest, so that nobody's id stands in another's way.
// It is zero for a request with no id.
func receiptOf(who guest.ID, ticket wire.Ticket) event.Receipt {
	if ticket.RequestID == "" {
		return 0
	}
	sum := sha256.Sum256([]byte(string(who) + " " + ticket.RequestID))
	return event.Receipt(binary.BigEndian.Uint64(sum[:]) | 1)
}

// CarriedOut reports whether a guest's request has led to stored events.
func (s *Stream[V, C]) CarriedOut(who guest.ID, ticket wire.Ticket) bool {
	_, found := s.receipts[receiptOf(who, ticket)]
	return found
}

// Once calls do, unless the request has been carried out before or only asks
// whether it has. What do commits is stored with the request's receipt, so do
// must commit nothing else. The owner has called Recover, which settles whether
// a write that went unanswered was stored.
func (s *Stream[V, C]) Once(who guest.ID, ticket wire.Ticket, do func() error) error {
	switch {
	case s.CarriedOut(who, ticket):
		return nil
	case ticket.CheckOnly:
		return errNotCarriedOut
	}
	s.asking = receiptOf(who, ticket)
	defer func() { s.asking = 0 }()
	return do()
}
