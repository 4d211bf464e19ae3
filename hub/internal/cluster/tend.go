package cluster

import (
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/hub/internal/store"
)

const (
	// round is how often a node looks over its leases when nothing prompts it.
	round = 5 * time.Second
	// grace keeps a lease between the routing of a request and its loading.
	grace = 10 * time.Second
	// adopters leaves some of the database's connections to players.
	adopters = 4
)

func (n *Node) lookForOrphans() {
	select {
	case n.orphans <- struct{}{}:
	default:
	}
}

// tend keeps the leases in step with what should be running.
func (n *Node) tend() {
	ticker := time.NewTicker(round)
	defer ticker.Stop()
	for {
		select {
		case <-n.life.Done():
			return
		case <-n.orphans:
		case <-ticker.C:
		}
		n.adopt()
		for _, lease := range n.dropUnused(time.Now().Add(-grace)) {
			// A lease that stays in the database still leads here, where it is claimed again.
			if n.leases.Release(n.life, lease) != nil {
				break
			}
		}
	}
}

// adopt loads the awake streams that nobody runs. Every node tries them in an
// order of its own, which shares a dead node's rooms out among the rest.
func (n *Node) adopt() {
	n.mu.Lock()
	id, err := n.id, n.standing()
	n.mu.Unlock()
	if err != nil {
		return
	}
	awake, err := n.leases.Awake(n.life, id)
	if err != nil {
		return // the heartbeat reports a database that is away
	}
	rand.Shuffle(len(awake), func(i, j int) { awake[i], awake[j] = awake[j], awake[i] })
	var wakers errgroup.Group
	wakers.SetLimit(adopters)
	for _, stream := range awake {
		registry := n.registries[stream.Kind]
		if registry == nil || registry.Has(stream.Name) || n.life.Err() != nil {
			continue
		}
		wakers.Go(func() error {
			if err := registry.Wake(n.life, stream.Name); !errors.Is(err, errElsewhere) && !errors.Is(err, store.ErrDamaged) {
				return err
			}
			return nil
		})
	}
	if err := wakers.Wait(); err != nil && n.life.Err() == nil {
		n.log.Warn("cannot take over a room or a party yet", "error", err)
	}
}

// dropUnused forgets the holds under which nothing is loaded and nothing was
// asked for since a time, and returns their leases.
func (n *Node) dropUnused(since time.Time) (unused []store.Lease) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for root, h := range n.byRoot {
		for stream, kind := range h.kinds {
			if registry := n.registries[kind]; registry == nil || !registry.Has(stream) {
				delete(h.kinds, stream)
				delete(n.byStream, stream)
			}
		}
		if len(h.kinds) == 0 && h.used.Before(since) {
			delete(n.byRoot, root)
			unused = append(unused, h.lease)
		}
	}
	return unused
}
