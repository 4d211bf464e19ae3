package api

import (
	"net/http"

	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

// subscription is what a browser's PushSubscription.toJSON gives.
type subscription struct {
	Endpoint string `json:"endpoint"`
	Keys     struct {
		P256dh string `json:"p256dh"`
		Auth   string `json:"auth"`
	} `json:"keys"`
}

func readSubscription(r *request.Request) (s subscription, err error) {
	if r.Guest == "" {
		return s, refusal.NoToken.New("noToken")
	}
	if err = r.ReadJSON(&s); err == nil && s.Endpoint == "" {
		err = wire.Missing("endpoint")
	}
	return s, err
}

// PushKey answers with the key that a browser subscribes with.
func (h *Handlers) PushKey(w http.ResponseWriter, r *request.Request) error {
	key, err := h.Push.PublicKey(r.Context())
	if err != nil {
		return err
	}
	reply.JSON(w, r, http.StatusOK, map[string]string{"key": key})
	return nil
}

// Subscribe has notices sent to the caller's browser, in the request's language.
func (h *Handlers) Subscribe(w http.ResponseWriter, r *request.Request) error {
	s, err := readSubscription(r)
	if err != nil {
		return err
	}
	err = h.Push.Subscribe(r.Context(), store.Subscription{
		Endpoint: s.Endpoint, Key: s.Keys.P256dh, Auth: s.Keys.Auth, Guest: string(r.Guest), Lang: r.Lang.String(), Site: r.Caller.Host,
	})
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// Unsubscribe ends one of the caller's subscriptions.
func (h *Handlers) Unsubscribe(w http.ResponseWriter, r *request.Request) error {
	s, err := readSubscription(r)
	if err != nil {
		return err
	}
	if err = h.Push.Unsubscribe(r.Context(), r.Guest, s.Endpoint); err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}
