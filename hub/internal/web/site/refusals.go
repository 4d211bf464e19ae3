package site

import (
	"context"
	"errors"
	"net/http"

	"siam/hub/internal/actor"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/request"
)

// Refusals that several packages of handlers give.
var (
	ErrHostOnly   = refusal.NotAllowed.Saying("partyrefusal.hostOnly")
	ErrCarrySpent = refusal.NotAllowed.New("carrySpent")
)

// RefusalFor words an error for the client, and logs one that is the server's
// own. The log has the route and never the path, which may hold a secret.
func (s *Site) RefusalFor(w http.ResponseWriter, r *request.Request, err error) *refusal.Refusal {
	if errors.Is(err, actor.ErrFull) {
		err = limit.ErrServerFull
	}
	refused := refusal.Of(err)
	if !errors.Is(err, refused) && refused.Code == refusal.Unavailable &&
		!errors.Is(err, context.Canceled) && !errors.Is(err, actor.ErrShutdown) {
		s.Log.Error("cannot answer a request", "route", r.Pattern, "error", err)
	}
	switch refused.Code {
	case refusal.RateLimited, refusal.Unavailable:
		w.Header().Set("Retry-After", "2")
	case refusal.NoToken, refusal.BadToken:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	metrics.Refused(string(refused.Code))
	return refused
}
