//go:build all && linux

package cluster

import (
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
	"siam/e2e/internal/wait"
	"siam/e2e/postgres"
)

func TestTwoNodesServeFromARentedDatabase(t *testing.T) {
	for name, rented := range map[string]struct{ pooled, serializable bool }{
		"behind PgBouncer": {pooled: true},
		"serializable":     {serializable: true},
		"both":             {true, true},
	} {
		t.Run(name, func(t *testing.T) {
			database := postgres.Start(t)
			// The server's superuser has the name that the manual gives the ordinary one.
			database.Exec(strings.ReplaceAll(tools.Example(t, "cluster.md", "sql"), "siam", "tenant"))
			direct := database.URLOf("tenant", "tenant")
			url := direct
			if rented.serializable {
				database.Exec(`ALTER DATABASE tenant SET default_transaction_isolation = 'serializable'`)
			}
			if rented.pooled {
				url = database.Pool(url)
			}
			one, two := server.Start(t, "-database", url), server.Start(t, "-database", url)

			host, _ := partygoer.Open(t, one.URL)
			for _, name := range []string{"Ada", "Bo"} {
				partygoer.Visit(t, two.URL, host.Party).Command("join", "name", name)
			}
			host.Start("roundRobin")
			client.NewTable(t, two.URL, nil).Finish(1)
			table := client.NewTable(t, one.URL, client.Object{"listed": true})
			table.Players[1] = client.Must(table.Guests[1].At(two.URL).Join(table.ID))(t)
			table.Play("@a1N", "@e5S", "@b1N")
			bo := table.Guests[1].At(two.URL)
			if games := client.Must(bo.Do(http.MethodGet, "/games", nil))(t); !strings.Contains(games.Body, table.ID) {
				t.Errorf("the other node does not list the game: %v", games)
			}

			one.Kill()
			wait.For(t, "the other node to take the game over", func() bool {
				conn, err := bo.Join(table.ID)
				if err != nil {
					return false
				}
				defer conn.Close()
				return len(conn.State().Moves) == 4 || conn.Move("@d5S") == nil
			})
			for _, fault := range []string{"could not serialize", "prepared statement"} {
				if log := one.Log() + two.Log(); strings.Contains(log, fault) {
					t.Errorf("a node logged %q:\n%s", fault, log)
				}
			}

			conn := client.Must(pgx.Connect(t.Context(), direct))(t)
			defer func() { _ = conn.Close(context.Background()) }()
			client.Must(conn.Exec(t.Context(), `DELETE FROM events WHERE stream = (SELECT id FROM streams WHERE name = $1) AND number = 5`, table.ID))(t)
			for _, step := range []struct {
				status int
				says   string
				args   []string
			}{
				{1, table.ID + " is damaged", []string{"check"}},
				{0, "worked out 1 more", []string{"salvage", filepath.Join(t.TempDir(), "salvaged")}},
				{0, "read: 3. Damaged: 0.", []string{"check"}},
				{0, "Deleted", []string{"delete", table.ID}},
			} {
				if said, complaint, status := server.Run(t, append(step.args, "-database", url)...); status != step.status || !strings.Contains(said, step.says) {
					t.Fatalf("siam %s exits with %d: %s%s", step.args[0], status, said, complaint)
				}
			}
		})
	}
}
