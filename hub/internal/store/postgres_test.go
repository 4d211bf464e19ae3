//go:build all && linux

package store

import (
	"bytes"
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"siam/e2e/postgres"
	"siam/hub/internal/index"
)

func init() {
	databases["postgres"] = func(t testing.TB) *Journal { return openURL(t, postgres.Start(t).URL) }
}

func openURL(t testing.TB, url string) *Journal {
	t.Helper()
	j, err := OpenPostgres(t.Context(), url)
	must(t, err)
	t.Cleanup(func() { must(t, j.Close()) })
	return j
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	server := postgres.Start(t)
	_, err := VisitPostgres(t.Context(), server.URL)
	wantMessage(t, err, "siam_schema")
	var wg sync.WaitGroup
	for range 6 {
		wg.Go(func() {
			j, err := OpenPostgres(t.Context(), server.URL)
			if err == nil {
				err = j.Close()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	j := openURL(t, server.URL)
	if runs := count(t, j, "siam_schema"); runs != 1 {
		t.Errorf("migrations ran %d times", runs)
	}

	_, err = j.db.Exec(`INSERT INTO siam_schema VALUES (999)`)
	must(t, err)
	_, err = OpenPostgres(t.Context(), server.URL)
	wantError(t, err, ErrNewerSchema)
	_, err = VisitPostgres(t.Context(), server.URL)
	wantError(t, err, ErrNewerSchema)
}

func TestWritesResumeWhenTheDatabaseReturns(t *testing.T) {
	server := postgres.Start(t)
	j := openURL(t, server.URL)
	create(t, j, "a", index.Listing{})
	server.Crash()
	wantMessage(t, j.Append(t.Context(), write("a", 1, "refused", nil)), "database")
	wantMessage(t, j.Ping(t.Context()), "database")
	server.Resume()
	must(t, j.Append(t.Context(), write("a", 1, "resumed", nil)))
	wantEvents(t, j, "a", "opened resumed")
}

// A flakyLink relays to PostgreSQL. While it has answers to lose, it cuts the
// connection in place of passing on a batch's outcome.
type flakyLink struct {
	url    string
	toLose atomic.Int32
}

func startFlakyLink(t *testing.T, server *postgres.Server) *flakyLink {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	link := &flakyLink{url: strings.Replace(server.URL, server.Addr, listener.Addr().String(), 1)}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go link.relay(client, server.Addr)
		}
	}()
	return link
}

func (l *flakyLink) relay(client net.Conn, addr string) {
	defer func() { _ = client.Close() }()
	database, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	defer func() { _ = database.Close() }()
	go func() { _, _ = io.Copy(database, client) }()
	for answer := make([]byte, 1<<16); ; {
		n, err := database.Read(answer)
		if err != nil || bytes.Contains(answer[:n], []byte("[true]")) && l.toLose.Add(-1) >= 0 {
			return
		}
		_, _ = client.Write(answer[:n])
	}
}

func TestALostAnswerNeitherDoublesNorDrops(t *testing.T) {
	link := startFlakyLink(t, postgres.Start(t))
	j := openURL(t, link.url)
	create(t, j, "a", index.Listing{})

	link.toLose.Store(3)
	must(t, j.Append(t.Context(), write("a", 1, "once", nil)))
	if left := link.toLose.Load(); left >= 0 {
		t.Fatalf("%d answers were still to be lost", left)
	}
	wantEvents(t, j, "a", "opened once")

	link.toLose.Store(1 << 30)
	wantError(t, j.Append(t.Context(), write("a", 2, "unheard", nil)), ErrUncertain)
	link.toLose.Store(0)
	wantError(t, j.Append(t.Context(), write("a", 2, "unheard", nil)), ErrConflict)
	wantEvents(t, j, "a", "opened once unheard")
}

func TestABatchThatArrivesAfterItsSuccessorStoresNothing(t *testing.T) {
	j := openURL(t, postgres.Start(t).URL)
	create(t, j, "a", index.Listing{})
	create(t, j, "b", index.Listing{})
	late, err := encodeBatch([]Write{write("a", 1, "late", nil)})
	must(t, err)
	_, err = j.db.Exec(`SELECT append_batch($1, 1, $2)`, j.engine.(*postgresEngine).name, late)
	must(t, err)
	wantEvents(t, j, "a", "opened")
}

func TestTransferCopiesAllOrNothing(t *testing.T) {
	ctx, dir, url := t.Context(), t.TempDir(), postgres.Start(t).URL
	quiet := func(int, int) {}
	_, err := Transfer(ctx, dir, url, quiet)
	wantMessage(t, err, "holds no siam.db")
	from, to := openFolder(t, dir), openURL(t, url)
	create(t, from, "p", index.Listing{Kind: "party", Awake: true})
	create(t, from, "a", index.Listing{Parent: "p", Listed: true, Finished: noon, Members: []string{"bo", "ada"}})
	create(t, from, "b", index.Listing{Listed: true, Expires: noon, Members: []string{"ada"}})
	must(t, from.Append(ctx, write("a", 1, "one \x00\xff", nil)))
	must(t, from.SavePeople(ctx, 0, nil, []Person{{ID: "ada", Data: []byte("both"), Keys: []string{"ada", "bo"}, Linked: true}}))
	must(t, from.SetName(ctx, "ada", "Ada", noon))
	_, err = Transfer(ctx, dir, url, quiet)
	wantError(t, err, ErrInUse)
	must(t, from.Close())

	create(t, to, "b", index.Listing{})
	_, err = Transfer(ctx, dir, url, quiet)
	wantMessage(t, err, "b: PostgreSQL has a room of this name already")
	if streams := count(t, to, "streams"); streams != 1 {
		t.Fatalf("a refused transfer left %d streams, want 1", streams)
	}

	must(t, to.Delete(ctx, "b"))
	streams, err := Transfer(ctx, dir, url, quiet)
	if streams != 3 || err != nil {
		t.Fatalf("copied %d streams (%v), want 3", streams, err)
	}
	must(t, to.Append(ctx, write("a", 3, "more", nil)))
	wantEvents(t, to, "a", "opened one \x00\xff more")
	wantNames(t, "p")(to.Awake(ctx, "party"))
	wantRows(t, "b a")(to.Listed(ctx, 9))
	wantPeople(t, to, 0, "[both] 1")
	person, err := to.PersonWith(ctx, "bo")
	if name, _ := to.NameOf(ctx, []string{person.ID}); name != "Ada" {
		t.Errorf("Bo's person is named %q (%v)", name, err)
	}
	wantRows(t, "a")(to.OfMember(ctx, []string{"bo"}, "room", true, 0, 9))
	wantNames(t, "b a")(to.Sweep(ctx, noon.Add(time.Hour), time.Minute))
}

func TestPostgresQueriesKeepToIndexes(t *testing.T) {
	j := openURL(t, postgres.Start(t).URL)
	fill(t, j, 2000, 3)
	create(t, j, "a", index.Listing{Awake: true, Listed: true, Expires: noon})
	_, err := j.db.Exec(`ANALYZE`)
	must(t, err)
	for query, args := range map[string][]any{
		awakeQuery:               {"room"},
		wakeQuery:                {"room", 0},
		listedQuery:              {20},
		memberQuery:              {"regular", "room", true, 20, 0},
		j.sweepQuery("expires"):  {0, 1},
		j.sweepQuery("finished"): {0, 1},
		j.engine.eventsQuery():   {"7"},
	} {
		plan, err := j.names(t.Context(), "EXPLAIN "+query, args...)
		must(t, err)
		if steps := strings.Join(plan, "\n"); strings.Contains(steps, "Seq Scan") || !strings.Contains(steps, "Index") {
			t.Errorf("%s\nscans a table:\n%s", query, steps)
		}
	}
}
