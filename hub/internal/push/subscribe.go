package push

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
	"siam/hub/internal/wire"
)

const (
	maxEndpoint = 2048 // bytes
	maxSite     = 260  // a host name and a port
	authLength  = 16
)

// PublicKey returns the key with which a browser subscribes, or "" if none may.
func (s *Sender) PublicKey(ctx context.Context) (string, error) {
	if !s.Enabled() {
		return "", nil
	}
	keys, err := s.keys(ctx)
	return keys.Public, err
}

// keys returns the site's VAPID keys, and makes them at their first use.
func (s *Sender) keys(ctx context.Context) (store.PushKeys, error) {
	keys, err := s.config.Journal.PushKeys(ctx)
	if !errors.Is(err, store.ErrNotFound) {
		return keys, err
	}
	if keys.Private, keys.Public, err = webpush.GenerateVAPIDKeys(); err != nil {
		return keys, err
	}
	return s.config.Journal.OfferPushKeys(ctx, keys)
}

// Subscribe checks a browser's subscription, and stores or renews it.
func (s *Sender) Subscribe(ctx context.Context, to store.Subscription) error {
	_, allowed := s.config.Hosts.serviceOf(to.Endpoint)
	key, auth := decode(to.Key), decode(to.Auth)
	_, keyErr := ecdh.P256().NewPublicKey(key)
	switch {
	case !s.Enabled():
		return refusal.NotAllowed.Saying("push.disabled")
	case len(to.Endpoint) > maxEndpoint:
		return refusal.TooLarge.Saying("push.longEndpoint", "max", maxEndpoint)
	case !allowed:
		return refusal.BadMessage.Saying("push.unknownService")
	case keyErr != nil:
		return wire.Malformed("keys.p256dh")
	case len(auth) != authLength:
		return wire.Malformed("keys.auth")
	}
	to.Key, to.Auth = base64.RawURLEncoding.EncodeToString(key), base64.RawURLEncoding.EncodeToString(auth)
	to.Site = strings.ToValidUTF8(to.Site[:min(len(to.Site), maxSite)], "")
	err := s.config.Journal.Subscribe(ctx, to, time.Now())
	if errors.Is(err, store.ErrManySubscriptions) {
		return refusal.Unavailable.Saying("push.full")
	}
	return err
}

// Unsubscribe ends a guest's subscription, if they have one at an endpoint.
func (s *Sender) Unsubscribe(ctx context.Context, who guest.ID, endpoint string) error {
	if strings.ContainsRune(endpoint, 0) {
		return nil // no stored one has it, and PostgreSQL would refuse the question
	}
	return s.config.Journal.Unsubscribe(ctx, string(who), endpoint)
}

// decode reads either alphabet of base64, padded or not. It returns nil for anything else.
func decode(text string) []byte {
	data, err := base64.RawURLEncoding.DecodeString(strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(text))
	if err != nil {
		return nil
	}
	return data
}
