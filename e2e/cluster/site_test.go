//go:build all && linux

// Package cluster tests real nodes on a real PostgreSQL.
package cluster

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
	"siam/e2e/postgres"
)

func TestMain(m *testing.M) { browser.Main(m) }

// A node is a server, with what a load balancer would know of it.
type node struct {
	*server.Server
	down atomic.Bool
}

func (n *node) kill() {
	n.Kill()
	n.down.Store(true)
}

func (n *node) stop() {
	n.Stop()
	n.down.Store(true)
}

func (n *node) restart() {
	n.Restart()
	n.down.Store(false)
}

func (n *node) freeze(t testing.TB) {
	client.Check(t, n.Signal(syscall.SIGSTOP))
	n.down.Store(true)
}

func (n *node) thaw(t testing.TB) {
	client.Check(t, n.Signal(syscall.SIGCONT))
	n.down.Store(false)
}

func (n *node) readiness() int {
	answer, err := client.Guest{URL: n.URL}.Do(http.MethodGet, "/readyz", nil)
	if err != nil {
		return 0
	}
	return answer.Status
}

// A site is three nodes and their database.
type site struct {
	t        testing.TB
	database *postgres.Server
	nodes    []*node
}

func startSite(t testing.TB, flags ...string) *site { return startSiteOf(t, "", flags...) }

// startSiteOf runs a build of siam, which is today's if binary is empty.
func startSiteOf(t testing.TB, binary string, flags ...string) *site {
	s := &site{t: t, database: postgres.Start(t)}
	for range 3 {
		s.nodes = append(s.nodes, &node{Server: server.StartWith(t, server.Config{Binary: binary, Args: append(flags, "-database", s.database.URL)})})
	}
	return s
}

func (s *site) awaitReadiness(status int) {
	s.t.Helper()
	for _, n := range s.nodes {
		wait.For(s.t, "/readyz to change", func() bool { return n.readiness() == status })
	}
}

// query returns the one column of each row.
func query[T any](s *site, sql string, args ...any) []T {
	s.t.Helper()
	conn := s.database.Connect()
	defer func() { _ = conn.Close(context.Background()) }()
	rows := client.Must(conn.Query(context.Background(), sql, args...))(s.t)
	return client.Must(pgx.CollectRows(rows, pgx.RowTo[T]))(s.t)
}

// owner returns the node that holds the lease on a room or a party, if any does.
func (s *site) owner(root string) *node {
	addresses := query[string](s, `SELECT address FROM leases JOIN nodes ON id = node WHERE root = $1`, root)
	for _, n := range s.nodes {
		if slices.Contains(addresses, n.URL) {
			return n
		}
	}
	return nil
}

// An entry is an event as the journal holds it.
type entry struct {
	Kind string
	At   int64
	Data struct {
		Move   string
		LeftMs [2]int64
	}
}

// journal returns a room's events, each at the index of its version.
func (s *site) journal(room string) []entry {
	var entries []entry
	for _, data := range query[[]byte](s, `SELECT data FROM events JOIN streams ON id = stream WHERE name = $1 ORDER BY number`, room) {
		var e entry
		client.Check(s.t, json.Unmarshal(data, &e))
		entries = append(entries, e)
	}
	return entries
}

func movesOf(journal []entry) (moves []string) {
	for _, e := range journal {
		if e.Kind == "moved" {
			moves = append(moves, e.Data.Move)
		}
	}
	return moves
}

// seat opens a room that the first node owns, with Ada on the second node and
// Bo on the third.
func (s *site) seat(settings client.Object) *client.Table {
	s.t.Helper()
	table := client.NewTable(s.t, s.nodes[0].URL, settings)
	s.rejoin(table)
	if s.owner(table.ID) != s.nodes[0] {
		s.t.Fatal("the node that was asked first does not own the room")
	}
	return table
}

func (s *site) rejoin(table *client.Table) {
	s.t.Helper()
	for side, guest := range table.Guests {
		table.Players[side].Close()
		table.Guests[side] = guest.At(s.nodes[side+1].URL)
		table.Players[side] = s.join(table.Guests[side], table.ID)
	}
}

// join tries again as a page does, since a busy machine can make a failover outlast one request.
func (s *site) join(guest client.Guest, room string) (conn *client.Conn) {
	s.t.Helper()
	wait.For(s.t, "the room to be served", func() bool {
		conn, _ = guest.Join(room)
		return conn != nil
	})
	s.t.Cleanup(conn.Close)
	return conn
}

var tenMinutes = client.Object{"clock": client.Object{"initialMs": 600_000}}
