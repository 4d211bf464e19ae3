package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"siam/hub/internal/store"
)

const (
	// routePatience outlasts a dead node's leases, so that a client who comes
	// during a failover waits for it in place of backing off.
	routePatience = term + 4*interval
	firstPause    = 50 * time.Millisecond
)

// Route sees that a request for a stream gets to the stream's node. If local is
// true, that is this one and the caller serves it. If err is set, the caller
// refuses it. Otherwise it has been answered.
//
// The caller has limited the size of the request's body.
func (n *Node) Route(w http.ResponseWriter, r *http.Request, stream string, client Client) (local bool, err error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return false, err
	}
	r.Body = io.NopCloser(bytes.NewReader(body))
	_, forwarded := n.Forwarded(r)
	giveUp := time.Now().Add(routePatience)

	for pause := firstPause; ; pause = min(2*pause, 2*interval) {
		place, err := n.locate(r.Context(), stream)
		switch {
		case err == nil && place.Node == 0:
			return true, nil
		case forwarded:
			// A request makes one hop. Its sender looks again, so none can circle.
			w.WriteHeader(http.StatusMisdirectedRequest)
			return false, nil
		case errors.Is(err, errElsewhere) && time.Now().Before(giveUp):
			continue // another node claimed it a moment ago
		case err != nil:
			return false, err
		}

		owner := n.peer(place.Node)
		err = n.forward(owner.life, w, r, body, place.Address, client)
		if err == nil || !canRepeat(r, err) {
			return false, err
		}
		if time.Now().After(giveUp) {
			n.warnUnreachable(place, err)
			return false, fmt.Errorf("reach the node at %s: %w", place.Address, err)
		}
		select {
		case <-r.Context().Done():
			return false, r.Context().Err()
		case <-owner.life.Done():
		case <-time.After(pause):
		}
	}
}

// locate returns the peer that runs a stream, or the zero Place if this node
// should answer: it has the lease, or has just taken it, or there is no stream.
func (n *Node) locate(ctx context.Context, stream string) (store.Place, error) {
	n.mu.Lock()
	h, err := n.byStream[stream], n.standing()
	if h != nil {
		h.used = time.Now()
	}
	n.mu.Unlock()
	if h != nil || err != nil {
		return store.Place{}, err
	}

	place, err := n.leases.Find(ctx, stream)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return store.Place{}, nil
	case err != nil || n.isPeer(place.Node):
		return place, err
	}
	_, err = n.acquire(place.Root)
	return store.Place{}, err
}
