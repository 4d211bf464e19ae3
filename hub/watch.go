package hub

import (
	"context"

	"siam/hub/internal/watch"
)

// readWatchKeys gives the watch-only ids the site's keys, which the first start
// makes. It is also a chore, since `siam migrate` may bring further keys.
func (h *Hub) readWatchKeys(ctx context.Context) error {
	keys, err := h.journal.WatchKeys(ctx, watch.NewKey())
	if err == nil {
		h.watchIDs.SetKeys(keys[0], keys[1:]...)
	}
	return err
}
