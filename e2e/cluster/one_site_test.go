//go:build all && linux

package cluster

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
	"siam/e2e/postgres"
)

func wantStatus(t *testing.T, err error, status int) {
	t.Helper()
	if answer, ok := errors.AsType[*client.Response](err); !ok || answer.Status != status {
		t.Errorf("got %v, want status %d", err, status)
	}
}

func TestTheOwnerJudgesTheClientAndNotItsPeer(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	ada := table.Guests[0]
	ada.Header = http.Header{"Origin": {ada.URL}}
	client.Must(ada.Join(table.ID))(t)

	// Loopback is no trusted proxy here, whichever node it comes through.
	ada.Header = http.Header{
		"Origin": {"http://other.test"}, "X-Forwarded-Host": {"other.test"},
		"Siam-Peer": {"eyJob3N0Ijoib3RoZXIudGVzdCJ9.unsigned"},
	}
	for _, n := range s.nodes {
		_, err := ada.At(n.URL).Join(table.ID)
		wantStatus(t, err, http.StatusForbidden)
	}
}

func TestLimitsOnSizeHoldThroughAPeer(t *testing.T) {
	table := startSite(t).seat(nil)
	client.Check(t, table.Players[0].Send(strings.Repeat("x", 17<<10)))
	wantClose(t, table.Players[0], 1009)
}

func TestARoomDeletedInPostgresLeavesEveryNode(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	if _, complaint, status := server.Run(t, "delete", "-database", s.database.URL, table.ID); status != 0 {
		t.Fatal(complaint)
	}
	client.Must(table.Players[0].AwaitClose())(t)
	for _, n := range s.nodes {
		_, err := table.Guests[0].At(n.URL).Snapshot(table.ID)
		wantStatus(t, err, http.StatusNotFound)
	}
}

func TestAGameGoesOnAfterMigration(t *testing.T) {
	single, database := server.Start(t), postgres.Start(t)
	table := client.NewTable(t, single.URL, tenMinutes)
	table.Play("@a1N", "@e5S")
	migrate := func(status int, words string) {
		t.Helper()
		said, complaint, got := server.Run(t, "migrate", "-data", single.Data, "-database", database.URL)
		if got != status || !strings.Contains(said+complaint, words) {
			t.Fatalf("migrate exits with %d and says %q, want %d and %q", got, said+complaint, status, words)
		}
	}
	migrate(1, "stop it first")
	single.Stop()
	migrate(0, "copied and checked: 1.")
	migrate(1, "already")

	s := &site{t: t, database: database, nodes: []*node{{Server: server.Start(t, "-database", database.URL)}}}
	wait.For(t, "the running game to be adopted", func() bool { return s.owner(table.ID) != nil })
	client.Check(t, client.Must(table.Guests[0].At(s.nodes[0].URL).Join(table.ID))(t).Move("@b1N"))
	wantMoves(t, s, table.ID, "@a1N @e5S @b1N")
	if log := s.nodes[0].Log(); strings.Contains(log, "secret") {
		t.Errorf("the log shows the database's password:\n%s", log)
	}
}

func TestANodeOnEveryInterfaceIsReached(t *testing.T) {
	url, addr := postgres.Start(t).URL, server.Addr(t)
	_, port, _ := strings.Cut(addr, ":")
	server.StartWith(t, server.Config{Addr: addr, Args: []string{"-database", url, "-addr", ":" + port}})
	table := client.NewTable(t, "http://"+addr, nil)
	other := server.Start(t, "-database", url)
	client.Check(t, client.Must(table.Guests[0].At(other.URL).Join(table.ID))(t).Move("@a1N"))
	if log := other.Log(); strings.Contains(log, "ERROR") {
		t.Error(log)
	}
}

func TestListsAreTheSameOnEveryNode(t *testing.T) {
	s := startSite(t)
	private, listed := s.seat(nil), s.seat(client.Object{"listed": true})
	private.Play("@a1N")
	listed.Play("@a1N")
	shows := func(guest client.Guest, path, room string) bool {
		return strings.Contains(client.Must(guest.Do(http.MethodGet, path, nil))(t).Body, room)
	}
	for _, n := range s.nodes {
		ada, stranger := private.Guests[0].At(n.URL), client.Guest{URL: n.URL}
		if !shows(ada, "/games", private.ID) || shows(ada, "/games", listed.ID) {
			t.Errorf("on %s, My games is not Ada's one game", n.URL)
		}
		if !shows(stranger, "/", listed.ID) || shows(stranger, "/", private.ID) {
			t.Errorf("on %s, the home page does not show the listed game alone", n.URL)
		}
	}
}

func TestAPageFromAPeerGivesOneIdentity(t *testing.T) {
	s := startSite(t)
	page := client.Must(client.Guest{URL: s.nodes[1].URL}.Do(http.MethodGet, "/r/"+s.seat(nil).ID, nil))(t)
	if page.Status != http.StatusOK || len(page.Header.Values("Set-Cookie")) != 1 || len(page.Header.Values("Content-Security-Policy")) != 1 {
		t.Errorf("the page has status %d and the headers %v", page.Status, page.Header)
	}
}
