//go:build all && linux

package postgres

import (
	"context"
	"strings"
	"time"
)

// Standby starts a second server that follows s by streaming replication.
func (s *Server) Standby() *Server {
	s.t.Helper()
	return start(s.t, "pg_basebackup", "--dbname="+s.URL, "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
}

// URLWith is s.URL with a second host after its own.
func (s *Server) URLWith(other *Server) string {
	return strings.Replace(s.URL, s.Addr, s.Addr+","+other.Addr, 1)
}

// FailOver makes s read-only with its connections left open, and promotes the
// standby once it has all that s wrote.
func (s *Server) FailOver(standby *Server) {
	s.t.Helper()
	ctx := context.Background()
	old, next := s.Connect(), standby.Connect()
	await := func(from *Server, query string, args ...any) {
		conn := from.Connect()
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
			var done bool
			if s.check(conn.QueryRow(ctx, query, args...).Scan(&done)); done {
				return
			}
		}
		s.t.Fatal("still false:", query)
	}
	for _, statement := range []string{`ALTER SYSTEM SET default_transaction_read_only = on`, `SELECT pg_reload_conf()`} {
		_, err := old.Exec(ctx, statement)
		s.check(err)
	}
	await(s, `SELECT current_setting('transaction_read_only')::bool AND NOT EXISTS (SELECT FROM pg_stat_activity WHERE backend_xid IS NOT NULL)`)
	var written string
	s.check(old.QueryRow(ctx, `SELECT pg_current_wal_flush_lsn()::text`).Scan(&written))
	await(standby, `SELECT pg_last_wal_receive_lsn() >= $1::text::pg_lsn`, written)
	_, err := next.Exec(ctx, `SELECT pg_promote()`)
	s.check(err)
}
