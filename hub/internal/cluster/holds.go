package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/store"
)

// A hold is a lease that this node has, with the streams loaded under it. The
// node's mutex guards it.
type hold struct {
	lease store.Lease
	kinds map[string]string // of the streams, by name
	used  time.Time
	// doubted is set when a write under the lease meets a conflict, which may
	// be the lease's fault. The next load claims it again.
	doubted bool
}

// Load is the journal's Load for a registry: it first takes the lease under
// which the stream may be written.
func (n *Node) Load(ctx context.Context, stream string) (kind string, events [][]byte, err error) {
	root, err := n.rootOf(ctx, stream)
	if err != nil {
		return "", nil, err
	}
	h, err := n.acquire(root)
	if err != nil {
		return "", nil, err
	}
	if kind, events, err = n.journal.Load(ctx, stream); err != nil {
		return "", nil, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.byRoot[root] != h {
		return "", nil, errOutOfTouch
	}
	h.kinds[stream], h.used, n.byStream[stream] = kind, time.Now(), h
	return kind, events, nil
}

// rootOf returns the root of a stream that no other node runs.
func (n *Node) rootOf(ctx context.Context, stream string) (string, error) {
	n.mu.Lock()
	_, held := n.byRoot[stream]
	n.mu.Unlock()
	if held {
		return stream, nil
	}
	place, err := n.leases.Find(ctx, stream)
	if err == nil && n.isPeer(place.Node) {
		err = errElsewhere
	}
	return place.Root, err
}

// Outages is the journal's Outages, for a registry.
func (n *Node) Outages(ctx context.Context, since, now time.Time) ([]clock.Outage, error) {
	return n.journal.Outages(ctx, since, now)
}

// Append is the journal's Append for a registry: the write is stored only if
// this node still holds the lease.
func (n *Node) Append(ctx context.Context, w store.Write) error {
	if w.Expect == 0 {
		return n.create(ctx, w)
	}
	n.mu.Lock()
	h := n.byStream[w.Stream]
	n.mu.Unlock()
	if h == nil {
		return store.ErrConflict
	}
	return n.appendUnder(ctx, h, w)
}

func (n *Node) appendUnder(ctx context.Context, h *hold, w store.Write) error {
	n.mu.Lock()
	w.Lease = h.lease
	n.mu.Unlock()
	err := n.journal.Append(ctx, w)
	if errors.Is(err, store.ErrConflict) {
		n.mu.Lock()
		h.doubted = h.doubted || h.lease == w.Lease
		n.mu.Unlock()
	}
	return err
}

// create returns ErrConflict only for a stream that exists, since that is what
// its callers take it to mean.
func (n *Node) create(ctx context.Context, w store.Write) error {
	if w.Index == nil || w.Index.Parent == "" {
		// Nobody can be running a new root. It goes to the node that is asked for it first.
		return n.journal.Append(ctx, w)
	}
	h, err := n.acquire(w.Index.Parent)
	if err != nil {
		return err
	}
	err = n.appendUnder(ctx, h, w)
	if errors.Is(err, store.ErrConflict) {
		if _, missing := n.leases.Find(ctx, w.Stream); missing != nil {
			return errOutOfTouch
		}
	}
	return err
}

// acquire returns this node's hold on a root, claiming the lease if need be.
// Claims of one root are made one at a time, since each voids the last.
func (n *Node) acquire(root string) (*hold, error) {
	h, err, _ := n.claims.Do(root, func() (any, error) { return n.claim(root) })
	return h.(*hold), err
}

func (n *Node) claim(root string) (*hold, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if err := n.standing(); err != nil {
		return nil, err
	}
	if h := n.byRoot[root]; h != nil {
		if h.used = time.Now(); !h.doubted {
			return h, nil
		}
	}

	id := n.id
	n.mu.Unlock()
	lease, err := n.leases.Claim(n.life, root, id)
	n.mu.Lock()
	switch {
	case errors.Is(err, store.ErrConflict):
		return nil, errElsewhere
	case err != nil:
		return nil, err
	case n.id != id:
		return nil, errOutOfTouch
	}
	h := n.byRoot[root]
	if h == nil {
		h = &hold{kinds: map[string]string{}}
		n.byRoot[root] = h
	}
	h.lease, h.used, h.doubted = lease, time.Now(), false
	return h, nil
}

// abdicate forgets this node's id, which it returns, and unloads all that ran
// under it. Their sockets close, so that clients come back to the new owner.
func (n *Node) abdicate() store.NodeID {
	n.mu.Lock()
	id := n.id
	var evictions sync.WaitGroup
	for stream, h := range n.byStream {
		if registry := n.registries[h.kinds[stream]]; registry != nil {
			evictions.Go(func() { registry.Evict(stream) })
		}
	}
	n.id, n.byRoot, n.byStream = 0, map[string]*hold{}, map[string]*hold{}
	n.mu.Unlock()
	evictions.Wait()
	return id
}
