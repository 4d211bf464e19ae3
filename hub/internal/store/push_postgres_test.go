//go:build all

package store

import (
	"testing"

	"siam/e2e/postgres"
)

func TestTransferCopiesPushKeysWithTheirSubscriptions(t *testing.T) {
	ctx, url := t.Context(), postgres.Start(t).URL
	to := openURL(t, url)
	_, err := to.OfferPushKeys(ctx, PushKeys{"unused", "unused"})
	must(t, err)
	// The second site's subscriptions are to other keys, and could not be served.
	for _, site := range []string{"first", "second"} {
		dir := t.TempDir()
		from := openFolder(t, dir)
		_, err := from.OfferPushKeys(ctx, PushKeys{site, "secret"})
		must(t, err)
		must(t, from.Subscribe(ctx, Subscription{site, "ada", "key", "auth", "fr", "siam.example"}, noon))
		must(t, from.Close())
		_, err = Transfer(ctx, dir, url, func(int, int) {})
		must(t, err)

		keys, err := to.PushKeys(ctx)
		wantNames(t, "first secret")([]string{keys.Public, keys.Private}, err)
		copied, err := to.Subscriptions(ctx, []string{"ada"})
		if want := (Subscription{"first", "ada", "key", "auth", "fr", "siam.example"}); err != nil || len(copied) != 1 || copied[0] != want {
			t.Errorf("after the %s site: %v, %v", site, copied, err)
		}
	}
}
