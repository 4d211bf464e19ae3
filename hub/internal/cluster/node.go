// Package cluster makes several servers on one PostgreSQL database into one
// site. It owns which node runs a room or a party, and how the others reach it.
//
// A node runs a stream only while it holds the lease on the stream's root: a
// party for that party's rooms, and otherwise the stream itself. The database
// alone grants and ends leases, and checks one in each write. What a node
// believes about them decides where requests go, and never what is stored.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"

	"siam/hub/internal/store"
)

var (
	errOutOfTouch = errors.New("this node is out of touch with the database")
	errLeaving    = errors.New("this node is stopping")
	errElsewhere  = errors.New("another node holds the lease")
)

// A Registry holds the streams of one kind that this node runs.
type Registry interface {
	// Wake loads a stream, through the Node, unless it is loaded.
	Wake(ctx context.Context, id string) error
	// Has reports whether a stream is loaded or loading.
	Has(id string) bool
	// Evict unloads a stream, and waits until that is done.
	Evict(id string)
}

// A Node is this server's part in a cluster. It is safe for concurrent use.
type Node struct {
	journal    *store.Journal
	leases     *store.Leases
	log        *slog.Logger
	address    string
	key        []byte
	transport  *http.Transport
	registries map[string]Registry // by kind, fixed by Start

	life    context.Context
	end     context.CancelCauseFunc
	loops   sync.WaitGroup
	tunnels sync.WaitGroup
	claims  singleflight.Group
	orphans chan struct{} // says that awake streams may have lost their node

	mu sync.Mutex
	id store.NodeID // zero between lapsing and entering again
	// until is the earliest moment at which the database could end the leases.
	until    time.Time
	trouble  error // why the last heartbeat failed
	byRoot   map[string]*hold
	byStream map[string]*hold
	peers    map[store.NodeID]*peer
}

// New prepares a node on a PostgreSQL journal. Its peers reach it at address,
// a URL or a host and port. With no host there, or an unspecified one, they use
// the one from which this machine reaches the database.
func New(ctx context.Context, journal *store.Journal, address string, log *slog.Logger) (*Node, error) {
	n := &Node{
		journal: journal, leases: journal.Leases(), log: log, transport: newTransport(),
		orphans: make(chan struct{}, 1), trouble: errOutOfTouch,
		byRoot: map[string]*hold{}, byStream: map[string]*hold{}, peers: map[store.NodeID]*peer{},
	}
	var err error
	if n.address, err = peerURL(ctx, address, n.leases.LocalIP); err != nil {
		return nil, err
	}
	if n.key, err = n.leases.PeerKey(ctx); err != nil {
		return nil, fmt.Errorf("read the nodes' key: %w", err)
	}
	n.life, n.end = context.WithCancelCause(context.Background())
	return n, nil
}

// Start joins the cluster, and from then on adopts the awake streams that no
// node runs. The registries are by kind of stream.
func (n *Node) Start(ctx context.Context, registries map[string]Registry) error {
	n.registries = registries
	heart := &heart{node: n}
	if err := heart.beat(ctx); err != nil {
		return fmt.Errorf("join the cluster: %w", err)
	}
	n.loops.Go(heart.run)
	n.loops.Go(n.tend)
	return nil
}

// Ready returns why this node cannot take players, if it cannot.
func (n *Node) Ready() error {
	n.mu.Lock()
	defer n.mu.Unlock()
	if err := n.standing(); err != nil {
		return err
	}
	return n.trouble
}

// standing returns why this node must not take on a stream or a request for
// one. The caller holds n.mu.
func (n *Node) standing() error {
	switch {
	case n.life.Err() != nil:
		return errLeaving
	case n.id == 0 || time.Now().After(n.until):
		return errOutOfTouch
	}
	return nil
}

// Leave hands this node's streams over to the others, and closes the sockets
// that pass through it. If it fails, they take over when the term runs out.
func (n *Node) Leave(ctx context.Context) error {
	n.mu.Lock()
	n.end(errLeaving)
	n.mu.Unlock()
	n.loops.Wait()
	ctx, cancel := context.WithTimeout(ctx, term)
	defer cancel()
	err := n.leases.Leave(ctx, n.abdicate())
	n.tunnels.Wait()
	n.transport.CloseIdleConnections()
	if err != nil {
		return fmt.Errorf("hand the rooms over: %w", err)
	}
	return nil
}
