//go:build all && linux

package store

import (
	"database/sql"
	"net"
	"strings"
	"testing"
	"time"

	"siam/e2e/postgres"
	"siam/hub/internal/index"
)

func TestEveryPoolFollowsAFailover(t *testing.T) {
	primary := postgres.Start(t)
	standby := primary.Standby()
	j := openURL(t, standby.URLWith(primary)) // the first host takes no writes yet
	create(t, j, "a", index.Listing{})
	node, err := j.Leases().Enter(t.Context(), "here", time.Minute)
	must(t, err)
	takesWrites := func() (writable int) {
		var readers []*sql.Conn
		for range postgresReaders {
			conn, err := j.db.Conn(t.Context())
			must(t, err)
			readers = append(readers, conn)
		}
		for _, conn := range readers {
			var readOnly string
			must(t, conn.QueryRowContext(t.Context(), `SHOW transaction_read_only`).Scan(&readOnly))
			must(t, conn.Close())
			if readOnly == "off" {
				writable++
			}
		}
		return writable
	}
	takesWrites() // fills the pool

	primary.FailOver(standby)
	wantMessage(t, j.Append(t.Context(), write("a", 1, "refused", nil)), readOnlyTransaction)
	must(t, j.Append(t.Context(), write("a", 1, "resumed", nil)))
	_, err = j.Leases().Beat(t.Context(), node, time.Minute, false)
	must(t, err)
	if n := takesWrites(); n != postgresReaders {
		t.Errorf("only %d readers have left the old primary", n)
	}
	wantEvents(t, j, "a", "opened resumed")
}

func TestASilentHostLeavesTimeToTryTheNext(t *testing.T) {
	server := postgres.Start(t)
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { _ = silent.Close() }()
	j := openURL(t, strings.Replace(server.URL, server.Addr, silent.Addr().String()+","+server.Addr, 1))
	create(t, j, "a", index.Listing{}) // its connection is made within the write's deadline
	wantEvents(t, j, "a", "opened")
}
