package site

import (
	"context"
	"time"

	"siam/hub/internal/web/request"
)

// engagedPatience keeps a page that needs no database from waiting for one that is away.
const engagedPatience = 500 * time.Millisecond

// isEngaged reports whether a room or a party, other than the one that the page
// itself follows, may call the guest.
func (s *Site) isEngaged(r *request.Request, followed string) bool {
	if r.Guest == "" || r.Newcomer {
		return false
	}
	ctx, cancel := context.WithTimeout(r.Context(), engagedPatience)
	defer cancel()
	engagements, err := s.Archive.EngagementsOf(ctx, r.Person, followed)
	// The page's script asks again until it gets an answer.
	return err != nil || engagements.Any()
}
