package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"siam/hub/internal/actor"
	"siam/hub/internal/metrics"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// floodLength is how many messages in a row may be refused for their rate
// before the connection is closed.
const floodLength = 500

// session is what a socket's messages go to. One goroutine calls it.
type session interface {
	hear(message []byte)
	leave()
}

// Shutdown closes every socket with 1001, so that pages reconnect, and waits.
func (h *Handlers) Shutdown(ctx context.Context) error { return h.sockets.Shutdown(ctx) }

// checkSocket refuses a request that may not become a socket.
func (h *Handlers) checkSocket(r *request.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return refusal.BadMessage.New("notSocket")
	}
	return h.CheckOrigin(r)
}

// serveSocket upgrades a checked request, and passes its messages to the
// session that join makes, within the limits. The session outlives the request,
// and must keep nothing of it: that lets the HTTP server free its buffers.
func (h *Handlers) serveSocket(w http.ResponseWriter, r *request.Request, join func(*socket.Conn) (session, error)) error {
	addr, lang := r.Caller.Addr, r.Lang
	if err := h.Limits.TakeSocket(addr); err != nil {
		return err
	}
	conn, err := socket.Accept(w, r.Request, socket.Options{Group: &h.sockets})
	if err != nil {
		h.Limits.ReturnSocket(addr)
		return nil // Accept has answered
	}
	joined, err := join(conn)
	if err != nil {
		h.Limits.ReturnSocket(addr)
		conn.Close(closeCodeFor(err), refusal.Of(err).In(lang))
		return nil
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
		flood = 0
		if err := actor.Contain(func() { joined.hear(message) }); err != nil {
			h.Log.Error("contained a panic", "error", err)
			conn.Close(socket.Failed, "")
		}
	}, func() {
		joined.leave()
		h.Limits.ReturnSocket(addr)
	})
	return nil
}

func closeCodeFor(err error) socket.Code {
	switch {
	case refusal.Of(err).Code == refusal.NotFound:
		return socket.Gone
	case errors.Is(err, actor.ErrShutdown), errors.Is(err, actor.ErrPanic):
		return room.CloseCode(err)
	}
	return socket.TryLater
}
