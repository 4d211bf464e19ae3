//go:build all

package https

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"siam/e2e/pebble"
	"siam/hub/internal/store"
)

func TestAFailureSaysWhatToLookAt(t *testing.T) {
	authority := pebble.Start(t, time.Hour)
	for _, c := range []struct{ directory, addr, want string }{
		{authority.Directory, "", "play.siam.test has no address in the DNS"},
		{authority.Directory, "203.0.113.7", "play.siam.test points to 203.0.113.7, which is not this machine"},
		{authority.Directory, "127.0.0.1", "ports 80 and 443 open in every firewall"},
		{"https://" + authority.HTTPAddr, "", "this machine cannot reach the authority at https://" + authority.HTTPAddr},
	} {
		journal, err := store.OpenSQLite(t.Context(), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = journal.Close() })
		var log strings.Builder
		certificates := New(Config{
			Domain: "play.siam.test", Authority: c.directory, Client: authority.Client, Journal: journal, Log: slog.New(slog.NewTextHandler(&log, nil)),
			Lookup: func(context.Context, string, string) (found []netip.Addr, _ error) {
				if c.addr != "" {
					found = append(found, netip.MustParseAddr(c.addr))
				}
				return found, nil
			},
		})
		go certificates.Keep(t.Context()) // nothing listens where the authority checks
		<-certificates.tried
		if !strings.Contains(log.String(), c.want) {
			t.Errorf("want %q in:\n%s", c.want, &log)
		}
		visitor, site := net.Pipe()
		go func() { _ = tls.Client(visitor, &tls.Config{ServerName: "play.siam.test"}).Handshake() }()
		if err := tls.Server(site, certificates.TLS()).Handshake(); !errors.Is(err, errNoCertificate) {
			t.Errorf("a visitor's handshake gives %v, and should ask the authority for nothing", err)
		}
		_ = site.Close()
	}
}
