//go:build all && linux

package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"siam/e2e/postgres"
	"siam/hub/internal/index"
	"siam/hub/internal/store"
)

// A testNode is a Node with a registry that only loads, and a handler that says
// who answered whom.
type testNode struct {
	*Node
	server *httptest.Server
	loaded sync.Map
}

func (n *testNode) Wake(ctx context.Context, id string) error {
	n.loaded.Store(id, true)
	_, _, err := n.Load(ctx, id)
	if err != nil {
		n.loaded.Delete(id)
	}
	return err
}

func (n *testNode) Has(id string) bool {
	_, ok := n.loaded.Load(id)
	return ok
}

func (n *testNode) Evict(id string) { n.loaded.Delete(id) }

func (n *testNode) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Set-Cookie", "once")
	stream := path.Base(r.URL.Path)
	client, _ := n.Forwarded(r)
	local, err := n.Route(w, r, stream, ada)
	if local {
		err = n.Wake(r.Context(), stream)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	} else if local {
		body, _ := io.ReadAll(r.Body)
		_, _ = fmt.Fprintf(w, "%s %s %s %s", n.address, r.RequestURI, client.Host, body)
	}
}

func startNode(t *testing.T, url string) *testNode {
	t.Helper()
	journal, err := store.OpenPostgres(t.Context(), url)
	must(t, err)
	n := &testNode{}
	n.server = httptest.NewUnstartedServer(n)
	n.Node, err = New(t.Context(), journal, n.server.Listener.Addr().String(), slog.New(slog.NewTextHandler(t.Output(), nil)))
	must(t, err)
	must(t, n.Start(t.Context(), map[string]Registry{"room": n, "party": n}))
	n.server.Start()
	t.Cleanup(func() {
		n.server.Close()
		must(t, errors.Join(n.Leave(context.Background()), journal.Close()))
	})
	return n
}

func twoNodes(t *testing.T) (database *postgres.Server, first, second *testNode) {
	database = postgres.Start(t)
	return database, startNode(t, database.URL), startNode(t, database.URL)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}

func event(stream string, expect int, listing *index.Listing) store.Write {
	return store.Write{Stream: stream, Expect: expect, Events: [][]byte{[]byte("event")}, Index: listing}
}

// open stores a stream and runs it on this node.
func (n *testNode) open(t *testing.T, stream string, listing index.Listing) {
	t.Helper()
	must(t, n.Append(t.Context(), event(stream, 0, &index.Listing{Kind: listing.Kind, Parent: listing.Parent})))
	must(t, n.Wake(t.Context(), stream))
	must(t, n.Append(t.Context(), event(stream, 1, &listing)))
}

func (n *testNode) wantAnswer(t *testing.T, uri, body, want string) {
	t.Helper()
	// A reader of unknown length makes the body chunked.
	answer, err := http.Post(n.server.URL+uri, "text/plain", io.MultiReader(strings.NewReader(body)))
	must(t, err)
	defer func() { _ = answer.Body.Close() }()
	got, err := io.ReadAll(answer.Body)
	must(t, err)
	if cookies := answer.Header.Values("Set-Cookie"); strings.TrimSpace(string(got)) != want || len(cookies) != 1 {
		t.Fatalf("%s answers %q with cookies %q, want %q with one", uri, got, cookies, want)
	}
}

func TestAPartyAndItsRoomsAreReachedOnOneNode(t *testing.T) {
	_, first, second := twoNodes(t)
	first.open(t, "p", index.Listing{Kind: "party"})
	must(t, first.Append(t.Context(), event("a", 0, &index.Listing{Kind: "room", Parent: "p"})))

	second.wantAnswer(t, "/base/a?x=%2F", "hello", first.address+" /base/a?x=%2F siam.example hello")
	second.wantAnswer(t, "/p", "", first.address+" /p siam.example")
	first.wantAnswer(t, "/a", "", first.address+" /a")
	second.wantAnswer(t, "/missing", "", store.ErrNotFound.Error())
	if err := second.Wake(t.Context(), "a"); !errors.Is(err, errElsewhere) {
		t.Errorf("loading another node's room gives %v", err)
	}
	if err := second.Append(t.Context(), event("a", 1, nil)); !errors.Is(err, store.ErrConflict) {
		t.Errorf("writing to another node's room gives %v", err)
	}
	if err := second.Append(t.Context(), event("b", 0, &index.Listing{Kind: "room", Parent: "p"})); !errors.Is(err, errElsewhere) {
		t.Errorf("opening a room in another node's party gives %v", err)
	}
}

func TestAForwardedRequestIsNeverForwardedAgain(t *testing.T) {
	_, first, second := twoNodes(t)
	first.open(t, "a", index.Listing{Kind: "room"})
	w := httptest.NewRecorder()
	second.ServeHTTP(w, signedRequest("GET", "/a", first.sign("GET", "/a", ada)))
	if w.Code != http.StatusMisdirectedRequest {
		t.Errorf("got status %d, want 421", w.Code)
	}
}

func TestAwakeStreamsAreAdoptedUnasked(t *testing.T) {
	_, first, second := twoNodes(t)
	first.open(t, "asleep", index.Listing{Kind: "room"})
	first.open(t, "p", index.Listing{Kind: "party", Awake: true})
	first.open(t, "a", index.Listing{Kind: "room", Parent: "p", Awake: true})
	must(t, first.Leave(t.Context()))
	if first.Has("asleep") || !errors.Is(first.Ready(), errLeaving) {
		t.Error("a node that has left still serves")
	}
	await(t, "the second node has adopted them", func() bool { return second.Has("p") && second.Has("a") })
	if second.Has("asleep") {
		t.Error("a room with nothing to do was loaded")
	}
}

func TestALapsedNodeIsFencedAndThenRejoins(t *testing.T) {
	database, first, second := twoNodes(t)
	first.open(t, "a", index.Listing{Kind: "room"})
	_, err := database.Connect().Exec(t.Context(), `DELETE FROM nodes WHERE address = $1`, first.address)
	must(t, err)
	must(t, second.Wake(t.Context(), "a"))
	if err := first.Append(t.Context(), event("a", 2, nil)); !errors.Is(err, store.ErrConflict) {
		t.Errorf("the old owner's write gives %v", err)
	}
	await(t, "the old owner has let go and rejoined", func() bool { return !first.Has("a") && first.Ready() == nil })
	first.wantAnswer(t, "/a", "", second.address+" /a siam.example")
}

func TestAVoidedLeaseIsClaimedAgain(t *testing.T) {
	database, first, _ := twoNodes(t)
	first.open(t, "a", index.Listing{Kind: "room"})
	_, err := database.Connect().Exec(t.Context(), `UPDATE leases SET epoch = DEFAULT`)
	must(t, err)
	if err := first.Append(t.Context(), event("a", 2, nil)); !errors.Is(err, store.ErrConflict) {
		t.Errorf("a write under an old epoch gives %v", err)
	}
	must(t, first.Wake(t.Context(), "a"))
	must(t, first.Append(t.Context(), event("a", 2, nil)))
}

func TestAFencedRoomIsNotSaidToExist(t *testing.T) {
	database, first, _ := twoNodes(t)
	first.open(t, "p", index.Listing{Kind: "party"})
	_, err := database.Connect().Exec(t.Context(), `UPDATE leases SET epoch = DEFAULT`)
	must(t, err)
	opening := event("a", 0, &index.Listing{Kind: "room", Parent: "p"})
	for try, want := range []error{errOutOfTouch, nil, store.ErrConflict} {
		if err := first.Append(t.Context(), opening); !errors.Is(err, want) {
			t.Errorf("try %d gives %v, want %v", try+1, err, want)
		}
	}
}

func TestOnlyUnusedLeasesAreGivenUp(t *testing.T) {
	_, first, _ := twoNodes(t)
	first.open(t, "busy", index.Listing{Kind: "room"})
	first.open(t, "idle", index.Listing{Kind: "room"})
	first.Evict("idle")
	if unused := first.dropUnused(time.Now().Add(-time.Hour)); len(unused) > 0 {
		t.Errorf("%v were given up within their grace", unused)
	}
	await(t, "the idle room is free", func() bool {
		place, err := first.leases.Find(t.Context(), "idle")
		return err == nil && place.Node == 0
	})
	must(t, first.Append(t.Context(), event("busy", 2, nil)))
}

func TestRoomsStayPutThroughALongOutage(t *testing.T) {
	database, first, second := twoNodes(t)
	first.open(t, "a", index.Listing{Kind: "room"})
	second.open(t, "b", index.Listing{Kind: "room"})
	database.Stop()
	await(t, "both terms have run out", func() bool {
		return errors.Is(first.Ready(), errOutOfTouch) && errors.Is(second.Ready(), errOutOfTouch)
	})
	first.wantAnswer(t, "/a", "", errOutOfTouch.Error())
	database.Resume()
	await(t, "both nodes are ready", func() bool { return first.Ready() == nil && second.Ready() == nil })
	must(t, first.Append(t.Context(), event("a", 2, nil)))
	must(t, second.Append(t.Context(), event("b", 2, nil)))
}
