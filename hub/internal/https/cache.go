package https

import (
	"context"
	"errors"
	"time"

	"golang.org/x/crypto/acme/autocert"

	"siam/hub/internal/store"
)

// cache keeps the account's key, the certificate and the answers to pending
// checks in the journal, where every node finds them.
type cache struct{ items store.Items }

func (c cache) Get(ctx context.Context, name string) ([]byte, error) {
	value, err := c.items.Get(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, autocert.ErrCacheMiss
	}
	return []byte(value), err
}

func (c cache) Put(ctx context.Context, name string, data []byte) error {
	return c.items.Put(ctx, store.Item{Name: name, Value: string(data)}, time.Time{})
}

func (c cache) Delete(ctx context.Context, name string) error { return c.items.Delete(ctx, name) }
