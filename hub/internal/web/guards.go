package web

import (
	"net/http"

	"siam/hub/internal/party"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/watch"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// route is a row of the table of routes.
type route struct {
	pattern string
	guard   guard
	id      *idKind
	limit   routeLimit
	handler request.Handler
}

// guard is the checks before a route's handler, and the form of its errors.
type guard int

const (
	// asAPI applies admit. Errors are JSON.
	asAPI guard = iota
	// asPage applies admit, and gives a newcomer a token. Errors are pages.
	asPage
	// asPoll is asAPI with limit.Polls in the place of limit.Requests.
	asPoll
	// asFrame, asFrameAPI and asFramePoll are asPage, asAPI and asPoll for what
	// other sites may frame. They read no token and give none.
	asFrame
	asFrameAPI
	asFramePoll
	// asOperator is a page for the operator alone. It gives no token.
	asOperator
	// unguarded applies no check and no limit. Its handler comes from plain.
	unguarded
)

func (g guard) isPage() bool   { return g == asPage || g == asFrame || g == asOperator }
func (g guard) isPoll() bool   { return g == asPoll || g == asFramePoll }
func (g guard) isFramed() bool { return g == asFrame || g == asFrameAPI || g == asFramePoll }

// idKind is what the {id} in a route's path names, and so which node answers.
type idKind struct {
	malformed error // the refusal of an id that can name nothing; nil if the path has no id
	owned     bool  // the handler runs on the node that has the room or party in memory
	// watched returns the id that a watch-only id stands for here, or "". It is
	// nil where none is taken. Its answers are masked.
	watched func(watch.Subject) string
	// harmless lets a watch-only id post to the route, which it otherwise may not.
	harmless bool
	// inTurns says that the handler reads what is stored, at a cost that grows with its history.
	inTurns bool
}

func watchedRoomOf(s watch.Subject) string { return s.Room }

func watchedPartyOf(s watch.Subject) string {
	if s.Room != "" {
		return ""
	}
	return s.Party
}

var (
	noID        = &idKind{}
	storedRoom  = &idKind{malformed: room.ErrNoRoom, watched: watchedRoomOf, inTurns: true}
	ownedRoom   = &idKind{malformed: room.ErrNoRoom, watched: watchedRoomOf, owned: true}
	watchedRoom = &idKind{malformed: room.ErrNoRoom, watched: watchedRoomOf, harmless: true, inTurns: true}
	// A review waits for the engine, which is no work of its caller's turn. limit.Reviews paces it.
	reviewedRoom = &idKind{malformed: room.ErrNoRoom, watched: watchedRoomOf, harmless: true}
	storedParty  = &idKind{malformed: party.ErrNoParty, inTurns: true}
	ownedParty   = &idKind{malformed: party.ErrNoParty, owned: true}
	watchedParty = &idKind{malformed: party.ErrNoParty, watched: watchedPartyOf, owned: true}
)

// routeLimit is a route's own pace, on top of limit.Requests.
type routeLimit struct {
	pace    *limit.Pace
	atEntry bool
	inTurns bool
}

var noLimit = routeLimit{}

// always counts every request, before the handler runs.
func always(pace *limit.Pace) routeLimit { return routeLimit{pace: pace, atEntry: true} }

// onWork counts a request when its handler calls Site.Charge, as OpenRoom,
// OpenParty and Command do. So a mistake in a form costs nothing, and a form
// that meets the limit comes back with what was typed in it.
func onWork(pace *limit.Pace) routeLimit { return routeLimit{pace: pace} }

// costly makes a route's requests take turns, as those for a stored room do.
func costly(l routeLimit) routeLimit {
	l.inTurns = true
	return l
}

// plain makes the handler of an unguarded route.
func plain(h http.HandlerFunc) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		h(w, r.Request)
		return nil
	}
}

// handlerOf puts a route's guard, id and limit, in that order, before its handler.
func (s *Server) handlerOf(route route) http.HandlerFunc {
	h := route.handler
	if route.id.inTurns || route.limit.inTurns {
		h = s.inTurn(h)
	}
	h = s.withID(route.guard, route.id, s.withLimit(route.limit, h))
	return func(w http.ResponseWriter, r *http.Request) { s.serve(route.guard, h, w, r) }
}

func (s *Server) serve(g guard, h request.Handler, w http.ResponseWriter, incoming *http.Request) {
	r := &request.Request{Request: incoming}
	if g == unguarded {
		_ = h(w, r) // a plain handler has no error
		return
	}
	body := request.ExpectBody(w, r)
	defer body.Release()
	err := s.admit(g, r)
	if err == nil {
		err = body.Receive(func(bytes int) (func(), error) { return s.site.Hold(r, limit.Bodies, bytes) })
	}
	if err == nil && g == asOperator {
		err = s.admin.Admit(w, r)
	} else if err == nil {
		err = s.recognise(g, r)
	}
	if err == nil && g == asPage && isFormWithoutCookie(r) {
		err = s.tryCookie(w, r)
	} else if err == nil {
		if g == asPage {
			r.Welcome(w, s.Base)
		}
		err = h(w, r)
	}
	if err == nil {
		return
	}
	if body.Unread() && s.site.Limits.Allow(r.Who(), limit.Leftovers) != nil {
		body.Abandon()
	}
	refused := s.site.RefusalFor(w, r, err)
	if refused.Code == refusal.RateLimited {
		s.site.Limits.PauseRefused(r.Who())
	}
	if g.isPage() {
		s.pages.Refusal(w, r, refused)
	} else {
		reply.JSON(w, r, refused.Code.Status(), wire.Error{Code: string(refused.Code), Message: refused.In(r.Lang)})
	}
}

// admit works out who is asking, and applies the checks that guarded routes
// share. The language comes first, so that a refusal is in it.
func (s *Server) admit(g guard, r *request.Request) error {
	r.Caller, r.Lang = s.site.CallerOf(r.Request), views.LangOf(r.Request)
	var badToken error
	if r.Framed = g.isFramed(); !r.Framed {
		badToken = r.Identify()
	}
	pace := limit.Requests
	if g.isPoll() {
		pace = limit.Polls
	} else {
		s.site.Limits.GiveWay(r.Who())
	}
	if err := s.site.Allow(r, pace); err != nil {
		return err
	}
	if r.ContentLength > request.MaxBody {
		return request.ErrLargeBody
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		if err := s.site.CheckOrigin(r); err != nil {
			return err
		}
	}
	return badToken
}

func (s *Server) withID(g guard, kind *idKind, h request.Handler) request.Handler {
	if kind.malformed == nil {
		return h
	}
	return func(w http.ResponseWriter, r *request.Request) error {
		if !r.ReadID() && !s.readWatchID(kind, r) {
			return kind.malformed
		}
		if r.Mask != nil && r.Method == http.MethodPost && !g.isPoll() && !kind.harmless {
			return room.ErrWatchOnly
		}
		if !kind.owned || s.Cluster == nil {
			return h(w, r)
		}
		if r.Method == http.MethodPost && !g.isPoll() {
			s.site.Limits.Establish(r.Who()) // only the owner learns whether it was an act
		}
		return s.Cluster.Route(w, r.Request, r.Caller, r.ID, func() error { return h(w, r) })
	}
}

// readWatchID sets a request's ID and Mask, if its path has a watch-only id that the route takes.
func (s *Server) readWatchID(kind *idKind, r *request.Request) bool {
	if kind.watched == nil {
		return false
	}
	subject, made := r.ReadWatchID(s.Watch)
	if r.ID = kind.watched(subject); !made || r.ID == "" {
		return false
	}
	r.Mask = s.Watch.Mask(subject)
	return true
}

func (s *Server) withLimit(l routeLimit, h request.Handler) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		if r.Pace = l.pace; l.atEntry {
			if err := s.site.Charge(r); err != nil {
				return err
			}
		}
		return h(w, r)
	}
}
