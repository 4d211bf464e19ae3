//go:build all && linux

package store

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"siam/e2e/postgres"
	"siam/hub/internal/index"
)

const serializable = `ALTER DATABASE postgres SET default_transaction_isolation = 'serializable'`

func TestRentedDatabasesRunEachStatementAtReadCommitted(t *testing.T) {
	server := postgres.Start(t)
	server.Exec(serializable)
	for name, url := range map[string]string{"direct": server.URL, "pooled": server.Pool(server.URL)} {
		t.Run(name, func(t *testing.T) {
			var nodes sync.WaitGroup
			for node := range 3 {
				j := openURL(t, url)
				wantNames(t, "read-committed")(j.names(t.Context(), `SELECT replace(current_setting('transaction_isolation'), ' ', '-')`))
				// An error must leave the connection fit for the next statement.
				_, err := j.names(t.Context(), `SELECT (1 / $1::int)::text`, 0)
				wantMessage(t, err, "division by zero")
				stream := fmt.Sprint(name, node)
				create(t, j, stream, index.Listing{})
				nodes.Go(func() {
					for length := 1; length < 20; length++ {
						for _, err := range []error{
							j.Append(t.Context(), write(stream, length, "move", &index.Listing{Members: []string{"ada"}})),
							j.Items("shared").Put(t.Context(), Item{"row", stream}, time.Time{}),
						} {
							if err != nil {
								t.Error(err)
							}
						}
					}
				})
			}
			nodes.Wait()
		})
	}
}

func TestAUserWhoDoesNotOwnTheDatabaseIsToldSo(t *testing.T) {
	server := postgres.Start(t)
	server.Exec(`CREATE ROLE tenant LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC`)
	_, err := OpenPostgres(t.Context(), server.URLOf("tenant", "postgres"))
	wantMessage(t, err, "must belong to the user")
}

func TestTransferCarriesItemsThroughAPooler(t *testing.T) {
	ctx, dir, server := t.Context(), t.TempDir(), postgres.Start(t)
	from, url, later := openFolder(t, dir), server.Pool(server.URL), time.Now().Add(time.Hour)
	create(t, from, "a", index.Listing{Parent: "p"})
	create(t, from, "b", index.Listing{Members: []string{"ada"}})
	must(t, from.Delete(ctx, "a"))
	must(t, from.Items("bar").Put(ctx, Item{"kept", "1"}, time.Time{}))
	must(t, from.Items("bar").Put(ctx, Item{"passing", "2"}, later))
	must(t, from.Close())
	_, err := Transfer(ctx, dir, url, func(int, int) {})
	must(t, err)

	to := openURL(t, url)
	wantItems(t, to.Items("bar"), "[{kept 1} {passing 2}]")
	wantNames(t, "")(to.Sweep(ctx, later, 0))
	wantItems(t, to.Items("bar"), "[{kept 1}]")
	wantEvents(t, to, "b", "opened")
	if deleted, err := to.WasDeleted(ctx, "a"); !deleted {
		t.Errorf("a deleted room is forgotten (%v)", err)
	}
}
