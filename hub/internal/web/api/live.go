package api

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"

	"siam/hub/internal/actor"
	"siam/hub/internal/metrics"
	"siam/hub/internal/poll"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// floodLength is how many messages may be refused for their rate before the connection
// is closed. Each that is allowed makes up for only a few, since the rate lets some of any flood through.
const floodLength, floodRelief = 500, 5

// connection is a client's live connection: a WebSocket, or polling over plain HTTP.
type connection interface {
	room.Conn
	Serve(onMessage func([]byte), onClose func())
}

// Feed is one kind of live connection, whatever carries it. It checks the
// request that opens one, and returns how to join the connection to its subject.
// The table of routes offers each feed twice, through Socket and through Poll.
type Feed func(r *request.Request) (Joiner, error)

// Joiner makes a connection's session. The session outlives the request, and
// must keep nothing of it: that lets the HTTP server free its buffers.
type Joiner func(room.Conn) (session, error)

// session is what a connection's messages go to. Its calls come one at a time.
type session interface {
	hear(message []byte)
	leave()
}

// Shutdown closes every live connection with 1001, so that pages reconnect, and waits.
func (h *Handlers) Shutdown(ctx context.Context) error {
	h.polls.Shutdown()
	return h.sockets.Shutdown(ctx)
}

// Socket serves a feed over a WebSocket.
func (h *Handlers) Socket(feed Feed) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			return refusal.BadMessage.New("notSocket")
		}
		if err := h.CheckOrigin(r); err != nil {
			return err
		}
		join, release, err := h.admit(r, feed)
		if err != nil {
			return err
		}
		conn, err := socket.Accept(w, r.Request, socket.Options{Group: &h.sockets})
		if err != nil {
			release()
			return nil // Accept has answered
		}
		h.serve(r, conn, join, release)
		return nil
	}
}

// Poll serves a feed over plain HTTP. Its route is the socket's, with /poll after it.
func (h *Handlers) Poll(feed Feed) request.Handler {
	return func(w http.ResponseWriter, r *request.Request) error {
		var asked poll.Request
		body, err := r.ReadBody()
		if err == nil {
			err = wire.DecodeOptional(body, &asked)
		}
		if err != nil {
			return err
		}
		answer, err := h.exchange(r, feed, asked)
		if err != nil {
			return err
		}
		w.Header().Set("Cache-Control", "no-store")
		reply.JSON(w, r, http.StatusOK, answer)
		return nil
	}
}

func (h *Handlers) exchange(r *request.Request, feed Feed, asked poll.Request) (poll.Answer, error) {
	owner := poll.Owner{Guest: r.Guest, Path: r.URL.Path}
	if asked.Session != "" {
		return h.polls.Exchange(r.Context(), owner, asked)
	}
	if err := h.Allow(r, limit.Requests); err != nil {
		return poll.Answer{}, err
	}
	join, release, err := h.admit(r, feed)
	if err != nil {
		return poll.Answer{}, err
	}
	conn := h.polls.Open(owner)
	h.serve(r, conn, join, release)
	return conn.Greeting(), nil
}

// admit has a feed check a request, and counts the connection that follows until release.
func (h *Handlers) admit(r *request.Request, feed Feed) (join Joiner, release func(), err error) {
	if join, err = feed(r); err == nil {
		release, err = h.Hold(r, limit.Sockets, 1)
	}
	return join, release, err
}

// serve passes an admitted connection's messages to its session, within the limits.
func (h *Handlers) serve(r *request.Request, conn connection, join Joiner, release func()) {
	who, lang := r.Who(), r.Lang
	joined, err := join(conn)
	if err != nil {
		release()
		conn.Close(closeCodeFor(err), refusal.Of(err).In(lang))
		return
	}

	limiter, flood := h.Limits.Limiter(limit.Messages), 0
	conn.Serve(func(message []byte) {
		if limiter != nil && !limiter.Allow() {
			metrics.Refused(string(refusal.RateLimited))
			conn.Send(wire.Encode(wire.ErrorFor("", limit.ErrTooFast, lang)))
			if flood++; flood == floodLength {
				metrics.Dropped("flood")
				conn.Close(socket.Policy, limit.ErrTooFast.In(lang))
			}
			return
		}
		flood = max(flood-floodRelief, 0)
		if !bytes.Contains(message, []byte(`"ping"`)) {
			h.Limits.Establish(who)
		}
		if err := actor.Contain(func() { joined.hear(message) }); err != nil {
			h.Log.Error("contained a panic", "error", err)
			conn.Close(socket.Failed, "")
		}
	}, func() {
		joined.leave()
		release()
	})
}

func closeCodeFor(err error) socket.Code {
	switch {
	case refusal.Of(err).Code == refusal.NotFound:
		return socket.Gone
	case refusal.Of(err).Code == refusal.NotAllowed:
		return socket.Barred
	case errors.Is(err, actor.ErrShutdown), errors.Is(err, actor.ErrPanic):
		return room.CloseCode(err)
	}
	return socket.TryLater
}
