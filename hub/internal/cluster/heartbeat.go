package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"siam/hub/internal/store"
)

const (
	// term is how long a silent node keeps its leases. With one more interval
	// for a peer to notice, its rooms move within 3.5 s.
	term     = 3 * time.Second
	interval = 500 * time.Millisecond
)

// A heart keeps a node's leases, and watches the others'. One goroutine owns it.
type heart struct {
	node *Node
	live []store.NodeID
	last time.Time // of the last good beat
	// recovered is when beats resumed after a gap. A gap may be the database's,
	// so other nodes get a whole term from then before they count as dead. That
	// lets every room stay where it is through a restart of the database.
	recovered time.Time
}

func (h *heart) run() {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-h.node.life.Done():
			return
		case <-ticker.C:
			_ = h.beat(h.node.life) // the node keeps and logs the error
		}
	}
}

func (h *heart) beat(ctx context.Context) error {
	n := h.node
	sent := time.Now()
	if !h.last.IsZero() && sent.Sub(h.last) > term/2 {
		h.recovered = sent
	}
	id, live, err := h.renew(ctx, sent.Sub(h.recovered) > term)
	if errors.Is(err, store.ErrLapsed) {
		n.log.Warn("this node missed its heartbeats, and the others have taken its rooms", "node", id)
		n.abdicate()
		sent = time.Now()
		id, live, err = h.renew(ctx, false)
	}
	n.heard(id, sent, err)
	if err != nil {
		return err
	}
	h.last = sent
	n.cutOffDead(live, sent)
	if !slices.Equal(live, h.live) {
		h.live = live
		n.log.Info("the cluster has changed", "node", id, "address", n.address, "nodes", len(live))
		n.lookForOrphans()
	}
	return nil
}

// renew enters the node if it has no id, and beats once.
func (h *heart) renew(ctx context.Context, reap bool) (id store.NodeID, live []store.NodeID, err error) {
	ctx, cancel := context.WithTimeout(ctx, term)
	defer cancel()
	n := h.node
	n.mu.Lock()
	id = n.id
	n.mu.Unlock()
	if id == 0 {
		if id, err = n.leases.Enter(ctx, n.address, term); err != nil {
			return 0, nil, err
		}
	}
	live, err = n.leases.Beat(ctx, id, term, reap)
	return id, live, err
}

// heard records the outcome of a heartbeat.
func (n *Node) heard(id store.NodeID, sent time.Time, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case errors.Is(err, store.ErrNewerSchema):
		if !errors.Is(n.trouble, store.ErrNewerSchema) {
			n.log.Error("this node serves no more games", "error", err)
		}
	case err != nil && n.trouble == nil && n.life.Err() == nil:
		n.log.Error("the database is away, and moves are refused until it returns", "error", err)
	case err == nil && n.trouble != nil && !n.until.IsZero():
		n.log.Info("the database is back")
	}
	n.id, n.trouble = id, err
	if err == nil {
		n.until = sent.Add(term)
	}
}
