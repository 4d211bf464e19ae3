package web

import (
	"context"
	"errors"
	"io"
	"net/http"

	"siam/hub/internal/actor"
	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
	"siam/views"
	"siam/views/text"
)

// maxBody is the size of the largest request body.
const maxBody = 256 << 10

// request is an HTTP request, with who sent it.
type request struct {
	*http.Request
	caller Caller
	guest  guest.ID // empty for a program that sent no token; pages always have one
	lang   text.Lang
	id     string // the room or party in the path, under owned
}

// handler answers a request, or returns an error before it has written anything.
type handler func(w http.ResponseWriter, r *request) error

// api adds a route for programs and scripts, whose errors are JSON.
func (s *Server) api(pattern string, h handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.serveAPI(h, w, r) })
}

// page adds a route for browsers. It gives a newcomer a token, and its errors
// are pages.
func (s *Server) page(pattern string, h handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.servePage(h, w, r) })
}

func (s *Server) serveAPI(h handler, w http.ResponseWriter, plain *http.Request) {
	r, err := s.admit(w, plain)
	if err == nil {
		err = h(w, r)
	}
	if err != nil {
		refused := s.refusalFor(w, r, err)
		sendJSON(w, r, refused.Code.Status(), wire.Error{Code: string(refused.Code), Message: refused.In(r.lang)})
	}
}

func (s *Server) servePage(h handler, w http.ResponseWriter, plain *http.Request) {
	r, err := s.admit(w, plain)
	if err == nil {
		s.welcome(w, r)
		err = h(w, r)
	}
	if err != nil {
		s.refusalPage(w, r, s.refusalFor(w, r, err))
	}
}

// admit applies the checks that every route shares. It returns the request
// even with an error, so that the refusal is in the right language.
func (s *Server) admit(w http.ResponseWriter, plain *http.Request) (*request, error) {
	r := &request{Request: plain, caller: s.callerOf(plain), lang: views.LangOf(plain)}
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	if err := s.limits.allow(r.caller.Addr, requestRate); err != nil {
		return r, err
	}
	if r.ContentLength > maxBody {
		return r, errLargeBody
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		if err := s.checkOrigin(r); err != nil {
			return r, err
		}
	}
	return r, r.identify()
}

var errLargeBody = refusal.TooLarge.New("largeBody", "max", maxBody>>10)

// body reads the request's body.
func (r *request) body() ([]byte, error) {
	data, err := io.ReadAll(r.Body)
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, errLargeBody
	}
	if err != nil {
		return nil, refusal.BadMessage.New("cutBody")
	}
	return data, nil
}

// question reads a body that holds a position and its rules.
func (r *request) question() (wire.Question, error) {
	body, err := r.body()
	if err != nil {
		return wire.Question{}, err
	}
	return wire.ReadQuestion(body)
}

// refusalFor words an error for the client, and logs one that is the server's
// own. The log has the route and never the path, which may hold a secret.
func (s *Server) refusalFor(w http.ResponseWriter, r *request, err error) *refusal.Refusal {
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		err = errLargeBody
	} else if errors.Is(err, actor.ErrFull) {
		err = errServerFull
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
