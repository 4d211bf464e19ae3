package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	maxSubscriptions   = 200_000
	guestSubscriptions = 4 // a further one takes the place of the oldest
	// subscriptionLife is as long as a browser keeps its token without a visit.
	subscriptionLife = 400 * 24 * time.Hour
)

// ErrManySubscriptions means that the site holds as many as it may.
var ErrManySubscriptions = errors.New("the site has too many push subscriptions")

// A Subscription is where and how one browser takes Web Push messages.
type Subscription struct {
	Endpoint  string
	Guest     string
	Key, Auth string // the browser's public key and secret, in base64
	Lang      string
	Site      string // the host at which the browser reached the server
}

const subscriptionColumns = `endpoint, guest, p256dh, auth, lang, site`

func (s *Subscription) fields() []any {
	return []any{&s.Endpoint, &s.Guest, &s.Key, &s.Auth, &s.Lang, &s.Site}
}

// Subscribe stores a subscription in place of any with its endpoint.
func (j *Journal) Subscribe(ctx context.Context, s Subscription, now time.Time) error {
	return j.subscribe(ctx, s, now, maxSubscriptions)
}

func (j *Journal) subscribe(ctx context.Context, s Subscription, now time.Time, most int) error {
	// The count is a read of its own, so that no move's write waits for it.
	full, err := j.names(ctx, `
		SELECT '' WHERE CASE WHEN EXISTS (SELECT 1 FROM push_subscriptions WHERE endpoint = $1) THEN false
		ELSE (SELECT count(*) FROM push_subscriptions) >= $2 END`, s.Endpoint, most)
	if err != nil {
		return err
	} else if len(full) > 0 {
		return ErrManySubscriptions
	}
	if err := j.exec(ctx, insertSubscription, append(s.fields(), now.UnixMicro())...); err != nil {
		return err
	}
	return j.exec(ctx, `
		DELETE FROM push_subscriptions WHERE guest = $1 AND endpoint NOT IN (
			SELECT endpoint FROM push_subscriptions WHERE guest = $1 ORDER BY renewed DESC LIMIT $2)`, s.Guest, guestSubscriptions)
}

const insertSubscription = `
	INSERT INTO push_subscriptions (` + subscriptionColumns + `, renewed) VALUES ($1, $2, $3, $4, $5, $6, $7)
	ON CONFLICT (endpoint) DO UPDATE SET guest = $2, p256dh = $3, auth = $4, lang = $5, site = $6, renewed = $7`

// Subscriptions lists those of some guests.
func (j *Journal) Subscriptions(ctx context.Context, guests []string) ([]Subscription, error) {
	list, args := among(guests)
	return ask(ctx, j, func(rows *sql.Rows, s *Subscription) error { return rows.Scan(s.fields()...) },
		`SELECT `+subscriptionColumns+` FROM push_subscriptions WHERE guest IN `+list, args...)
}

// Unsubscribe deletes a guest's subscription, if there is one.
func (j *Journal) Unsubscribe(ctx context.Context, guest, endpoint string) error {
	return j.exec(ctx, `DELETE FROM push_subscriptions WHERE guest = $1 AND endpoint = $2`, guest, endpoint)
}

// UnsubscribeAll deletes every subscription of some guests.
func (j *Journal) UnsubscribeAll(ctx context.Context, guests []string) error {
	list, args := among(guests)
	return j.exec(ctx, `DELETE FROM push_subscriptions WHERE guest IN `+list, args...)
}

func (j *Journal) forgetSubscriptions(ctx context.Context, now time.Time) error {
	return j.exec(ctx, `DELETE FROM push_subscriptions WHERE renewed < $1`, now.Add(-subscriptionLife).UnixMicro())
}

// PushKeys are the VAPID keys by which push services know the site, in base64.
type PushKeys struct{ Public, Private string }

const pushKeysQuery = `SELECT public_key, private_key FROM push_keys`

func scanPushKeys(rows *sql.Rows, k *PushKeys) error { return rows.Scan(&k.Public, &k.Private) }

// PushKeys returns the site's keys, or ErrNotFound.
func (j *Journal) PushKeys(ctx context.Context) (PushKeys, error) {
	return only(ask(ctx, j, scanPushKeys, pushKeysQuery))
}

// OfferPushKeys stores keys unless the site has some, and returns those that it has then.
func (j *Journal) OfferPushKeys(ctx context.Context, keys PushKeys) (PushKeys, error) {
	if err := j.exec(ctx, `INSERT INTO push_keys VALUES (1, $1, $2) ON CONFLICT DO NOTHING`, keys.Public, keys.Private); err != nil {
		return PushKeys{}, err
	}
	return j.PushKeys(ctx)
}

// transferPush copies the keys with the subscriptions that depend on them. A
// database that has subscriptions to other keys keeps its own, and gets neither.
func transferPush(ctx context.Context, from *Journal, tx *sql.Tx) error {
	keys, err := collect(ctx, from.db, scanPushKeys, pushKeysQuery)
	if err != nil || len(keys) == 0 {
		return err
	}
	stored, err := collect(ctx, tx, scanName, `
		INSERT INTO push_keys VALUES (1, $1, $2) ON CONFLICT (id) DO UPDATE SET public_key = $1, private_key = $2
		WHERE push_keys.public_key = $1 OR NOT EXISTS (SELECT FROM push_subscriptions) RETURNING public_key`, keys[0].Public, keys[0].Private)
	if err != nil || len(stored) == 0 {
		return err
	}
	subscriptions, err := collect(ctx, from.db, func(rows *sql.Rows, fields *[]any) error {
		*fields = append(new(Subscription).fields(), new(int64))
		return rows.Scan(*fields...)
	}, `SELECT `+subscriptionColumns+`, renewed FROM push_subscriptions`)
	for _, fields := range subscriptions {
		if _, err := tx.ExecContext(ctx, insertSubscription, fields...); err != nil {
			return err
		}
	}
	return err
}
