package site

import (
	"cmp"
	"context"
	"time"

	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// nameWait bounds the reading of a name: a room in memory must open while the database is away.
const nameWait = time.Second

// KeptName returns the name that the server keeps for a request's person, or "".
// It is a made-up one if they were asked and skipped.
func (s *Site) KeptName(r *request.Request) string {
	ctx, cancel := context.WithTimeout(r.Context(), nameWait)
	defer cancel()
	name, err := s.People.Name(ctx, r.Person)
	if err != nil {
		return ""
	}
	return name
}

// SeatName returns the name under which a form seats its guest, given the one that
// their browser remembers. That comes in a hidden field, which a guest could not put
// right, so a faulty one counts as none.
func (s *Site) SeatName(r *request.Request, remembered string) string {
	kept := s.KeptName(r)
	if views.IsOwnName(kept) {
		return kept
	}
	remembered, _ = wire.CleanName(remembered)
	return cmp.Or(remembered, kept, views.MadeUpName(r.Lang))
}
