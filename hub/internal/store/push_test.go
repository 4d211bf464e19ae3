package store

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func wantEndpoints(t *testing.T, j *Journal, guests, want string) {
	t.Helper()
	subscriptions, err := j.Subscriptions(t.Context(), strings.Fields(guests))
	var endpoints []string
	for _, s := range subscriptions {
		endpoints = append(endpoints, s.Endpoint)
	}
	slices.Sort(endpoints)
	wantNames(t, want)(endpoints, err)
}

func TestPushSubscriptionsAreBoundedAndTheFirstKeysStay(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		for i, endpoint := range strings.Fields("a b c d e") {
			must(t, j.Subscribe(ctx, Subscription{Endpoint: endpoint, Guest: "ada"}, noon.Add(time.Duration(i)*time.Hour)))
		}
		wantEndpoints(t, j, "ada", "b c d e")
		wantError(t, j.subscribe(ctx, Subscription{Endpoint: "f", Guest: "bo"}, noon, 4), ErrManySubscriptions)
		must(t, j.subscribe(ctx, Subscription{Endpoint: "e", Guest: "bo"}, noon.Add(9*time.Hour), 4))
		must(t, j.Unsubscribe(ctx, "ada", "e"))
		must(t, j.Unsubscribe(ctx, "ada", "d"))
		_, err := j.Sweep(ctx, noon.Add(subscriptionLife+90*time.Minute), 0)
		must(t, err)
		wantEndpoints(t, j, "ada bo", "c e")
		must(t, j.UnsubscribeAll(ctx, []string{"bo"}))
		wantEndpoints(t, j, "ada bo", "c")

		for _, offer := range []string{"first", "second"} {
			keys, err := j.OfferPushKeys(ctx, PushKeys{offer, "secret"})
			wantNames(t, "first secret")([]string{keys.Public, keys.Private}, err)
		}
	})
}
