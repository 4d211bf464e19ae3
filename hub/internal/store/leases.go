package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// ErrLapsed means that a node missed its heartbeats, and has lost its leases.
var ErrLapsed = errors.New("this node's leases have lapsed")

// tooOldToEnter is the code of the error that the schema's node_entering raises.
const tooOldToEnter = "SI001"

// A NodeID names a node from when it enters until it leaves or lapses. It is never reused.
type NodeID int64

// A Lease is a node's sole right to write a root stream and the streams whose
// Parent that is. Each grant has an epoch of its own.
type Lease struct {
	Root  string
	Node  NodeID
	Epoch int64
}

// A Place says where a stream is served. Node is zero if it is served nowhere.
type Place struct {
	Root    string
	Node    NodeID
	Address string
}

// Leases are the tables through which nodes share a PostgreSQL journal. Each
// change is one statement, timed by the database's clock.
type Leases struct {
	engine *postgresEngine
}

// Leases returns nil for an embedded journal, which has one server.
func (j *Journal) Leases() *Leases {
	if e, ok := j.engine.(*postgresEngine); ok {
		return &Leases{e}
	}
	return nil
}

// Enter records a node that its peers reach at address. It must call Beat
// within term. The error is an ErrNewerSchema once a newer node has migrated.
func (l *Leases) Enter(ctx context.Context, address string, term time.Duration) (node NodeID, err error) {
	err = l.engine.pulse.QueryRowContext(ctx, `
		INSERT INTO nodes (address, expires, schema_version) VALUES ($1, now() + make_interval(secs => $2), $3) RETURNING id`,
		address, term.Seconds(), l.engine.version).Scan(&node)
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.Code == tooOldToEnter {
		err = fmt.Errorf("%w: %s", ErrNewerSchema, refused.Message)
	}
	return node, err
}

// Beat renews all of a node's leases for term, or returns ErrLapsed if another
// node has removed it. With reap, it removes the others whose term has run
// out. It returns the nodes that remain.
func (l *Leases) Beat(ctx context.Context, node NodeID, term time.Duration, reap bool) (live []NodeID, err error) {
	live, err = collect(ctx, l.engine.pulse, func(rows *sql.Rows, id *NodeID) error { return rows.Scan(id) }, `
		WITH renewed AS (
			UPDATE nodes SET expires = now() + make_interval(secs => $2) WHERE id = $1 RETURNING id
		), lapsed AS (
			DELETE FROM nodes WHERE $3 AND EXISTS (SELECT FROM renewed)
			AND id IN (SELECT id FROM nodes WHERE id <> $1 AND expires < now() FOR UPDATE SKIP LOCKED) RETURNING id
		)
		SELECT id FROM nodes WHERE id <> $1 AND id NOT IN (SELECT id FROM lapsed)
		UNION SELECT id FROM renewed ORDER BY id`, node, term.Seconds(), reap)
	if err != nil {
		l.engine.pools.discardConnections() // the others may lead to a dead server too
	} else if !slices.Contains(live, node) {
		err = ErrLapsed
	}
	return live, err
}

// Leave removes a node, which frees all its leases at once.
func (l *Leases) Leave(ctx context.Context, node NodeID) error {
	_, err := l.engine.pulse.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1`, node)
	return err
}

// Find says where a stream is served, or returns ErrNotFound.
func (l *Leases) Find(ctx context.Context, stream string) (place Place, err error) {
	if !isName(stream) {
		return Place{}, ErrNotFound
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = l.engine.db.QueryRowContext(ctx, `
		SELECT root, coalesce(node, 0), coalesce(address, '')
		FROM streams LEFT JOIN leases USING (root) LEFT JOIN nodes ON nodes.id = node
		WHERE name = $1`, stream).Scan(&place.Root, &place.Node, &place.Address)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return place, err
}

// Claim leases root to node, or returns ErrConflict if another node has it or
// this one has lapsed. A node that claims its own lease again gets a new
// epoch, which voids whatever it still has in flight under the old one.
func (l *Leases) Claim(ctx context.Context, root string, node NodeID) (Lease, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lease := Lease{Root: root, Node: node}
	err := l.engine.db.QueryRowContext(ctx, `
		INSERT INTO leases (root, node) SELECT $1, id FROM nodes WHERE id = $2 FOR KEY SHARE
		ON CONFLICT (root) DO UPDATE SET epoch = DEFAULT WHERE leases.node = excluded.node
		RETURNING epoch`, root, node).Scan(&lease.Epoch)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrConflict
	}
	return lease, err
}

// Release gives a lease up, if it still lasts.
func (l *Leases) Release(ctx context.Context, lease Lease) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := l.engine.db.ExecContext(ctx, `DELETE FROM leases WHERE root = $1 AND epoch = $2`, lease.Root, lease.Epoch)
	return err
}

// Awake lists the streams that must be in memory, and that no other node than this one has leased.
func (l *Leases) Awake(ctx context.Context, node NodeID) ([]Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return collect(ctx, l.engine.db, scanStream, `
		SELECT name, kind FROM streams
		WHERE (awake OR wake <= $2) AND NOT EXISTS (SELECT FROM leases WHERE leases.root = streams.root AND node <> $1)`,
		node, wakeHorizon())
}

// PeerKey returns the secret that the nodes share. The first caller makes it.
func (l *Leases) PeerKey(ctx context.Context) (key []byte, err error) {
	err = l.engine.db.QueryRowContext(ctx, `
		INSERT INTO peer_key (key) VALUES ($1)
		ON CONFLICT (only_row) DO UPDATE SET key = peer_key.key RETURNING key`, []byte(rand.Text())).Scan(&key)
	return key, err
}

// LocalIP returns the address from which this machine reaches the database,
// which is loopback if it does so by a Unix socket.
func (l *Leases) LocalIP(ctx context.Context) (netip.Addr, error) {
	conn, err := pgx.ConnectConfig(ctx, l.engine.pools.config)
	if err != nil {
		return netip.Addr{}, fmt.Errorf("reach the database: %w", err)
	}
	defer func() { _ = conn.Close(ctx) }()
	if local, ok := conn.PgConn().Conn().LocalAddr().(*net.TCPAddr); ok {
		return local.AddrPort().Addr().Unmap(), nil
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1}), nil
}
