// Package site holds what the handlers in api, pages, forms and files share: the
// rooms, parties and archive, the limits, the site's own addresses, and the
// wording of errors. It has no route.
package site

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/archive"
	"siam/hub/internal/bot"
	"siam/hub/internal/operator"
	"siam/hub/internal/party"
	"siam/hub/internal/people"
	"siam/hub/internal/push"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
	"siam/views/link"
)

// Config is what the routes depend on.
type Config struct {
	Rooms   *room.Registry
	Parties *party.Registry
	People  *people.Directory
	Bots    *bot.Pool
	Push    *push.Sender
	Watch   *watch.IDs
	Journal *store.Journal // for lists, and for reading a room without waking it
	Cluster Cluster        // nil on a single node
	Log     *slog.Logger

	Addr           netip.AddrPort // where the server listens, if known
	PublicURL      *url.URL       // the scheme and host to share, or nil
	Base           link.Base
	TrustedProxies []netip.Prefix
	NoRateLimit    bool
}

// Cluster spreads rooms and parties over several nodes.
type Cluster interface {
	// Route calls local if this node owns the stream, or if there is no such
	// stream. Otherwise it has the owner answer. It returns an error only before
	// anything has been written.
	Route(w http.ResponseWriter, r *http.Request, from caller.Caller, stream string, local func() error) error
	// Forwarded returns the caller of a request that another node passed on.
	Forwarded(r *http.Request) (caller.Caller, bool)
	// Ready returns why this node cannot take players, if it cannot.
	Ready() error
}

// Site is what all handlers share. It is safe for concurrent use.
type Site struct {
	Config
	Limits     *limit.Limits
	Archive    *archive.Archive
	Moderation operator.Moderation

	originLog *rate.Limiter
	lan       lanAddress
	hosted    atomic.Pointer[lanParty]
}

// New returns the site of a configuration.
func New(config Config) *Site {
	return &Site{
		Config: config, Limits: limit.New(config.NoRateLimit), Archive: archive.New(config.Journal), Moderation: operator.ModerationOf(config.Journal),
		originLog: rate.NewLimiter(rate.Every(10*time.Second), 3),
	}
}

// Ready returns why this node cannot take players, if it cannot.
func (s *Site) Ready(ctx context.Context) error {
	if s.Cluster != nil {
		if err := s.Cluster.Ready(); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return s.Journal.Ping(ctx)
}

// PageFor is what the views need to know of a request.
func (s *Site) PageFor(r *request.Request) views.Page {
	page := views.NewPage(r.Request, s.Base, s.sharedOrigin(r.Caller))
	page.Engaged = func(followed string) bool { return s.isEngaged(r, followed) }
	return page
}

// SeeOther leads the browser on to a route, once the request has done its work.
func (s *Site) SeeOther(w http.ResponseWriter, r *request.Request, route ...string) error {
	return reply.Redirect(w, r, http.StatusSeeOther, s.Base.Path(route...))
}

// Found leads the browser to the route that shows what it asked for.
func (s *Site) Found(w http.ResponseWriter, r *request.Request, route ...string) error {
	return reply.Redirect(w, r, http.StatusFound, s.Base.Path(route...))
}
