//go:build all && linux

package store

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"siam/e2e/postgres"
	"siam/hub/internal/index"
)

// twoNodes returns a journal with a party "p" and its awake room "a".
func twoNodes(t *testing.T) (j *Journal, first, second NodeID) {
	j = openURL(t, postgres.Start(t).URL)
	create(t, j, "p", index.Listing{Kind: "party"})
	create(t, j, "a", index.Listing{Parent: "p", Awake: true})
	first, err := j.Leases().Enter(t.Context(), "http://first", time.Hour)
	must(t, err)
	second, err = j.Leases().Enter(t.Context(), "http://second", time.Hour)
	must(t, err)
	return j, first, second
}

func claim(t *testing.T, j *Journal, node NodeID) Lease {
	t.Helper()
	lease, err := j.Leases().Claim(t.Context(), "p", node)
	must(t, err)
	return lease
}

func (w Write) under(lease Lease) Write {
	w.Lease = lease
	return w
}

func TestALeaseCoversARootAndItsChildren(t *testing.T) {
	j, first, second := twoNodes(t)
	ctx, leases := t.Context(), j.Leases()
	lease := claim(t, j, first)
	_, err := leases.Claim(ctx, "p", second)
	wantError(t, err, ErrConflict)
	if place, err := leases.Find(ctx, "a"); place != (Place{"p", first, "http://first"}) {
		t.Errorf("the room is at %v (%v), want the first node", place, err)
	}
	_, err = leases.Find(ctx, "missing")
	wantError(t, err, ErrNotFound)
	if awake, err := leases.Awake(ctx, second); len(awake) > 0 || err != nil {
		t.Errorf("the second node may wake %v (%v), want nothing", awake, err)
	}

	must(t, leases.Release(ctx, lease))
	if awake, err := leases.Awake(ctx, second); !slices.Equal(awake, []Stream{{"a", "room"}}) {
		t.Errorf("the second node may wake %v (%v), want the room", awake, err)
	}
	must(t, j.Append(ctx, write("a", 1, "second", nil).under(claim(t, j, second))))
	wantError(t, j.Append(ctx, write("a", 2, "stale", nil).under(lease)), ErrConflict)
}

func TestANewEpochVoidsTheOld(t *testing.T) {
	j, first, _ := twoNodes(t)
	old, current := claim(t, j, first), claim(t, j, first)
	must(t, j.Leases().Release(t.Context(), old))
	wantError(t, j.Append(t.Context(), write("a", 1, "old", nil).under(old)), ErrConflict)
	must(t, j.Append(t.Context(), write("a", 1, "current", nil).under(current)))
}

func TestALapsedNodeCanDoNothing(t *testing.T) {
	j, first, second := twoNodes(t)
	ctx, leases := t.Context(), j.Leases()
	lease := claim(t, j, first)
	_, err := leases.Beat(ctx, first, -time.Second, true)
	must(t, err)
	if live, err := leases.Beat(ctx, second, time.Hour, false); !slices.Equal(live, []NodeID{first, second}) {
		t.Errorf("the live nodes are %v (%v), want both", live, err)
	}
	if live, err := leases.Beat(ctx, second, time.Hour, true); !slices.Equal(live, []NodeID{second}) {
		t.Errorf("the live nodes are %v (%v), want only the second", live, err)
	}

	wantError(t, j.Append(ctx, write("a", 1, "lapsed", nil).under(lease)), ErrConflict)
	_, err = leases.Claim(ctx, "other", first)
	wantError(t, err, ErrConflict)
	_, err = leases.Beat(ctx, first, time.Hour, true)
	wantError(t, err, ErrLapsed)

	lease = claim(t, j, second)
	must(t, leases.Leave(ctx, second))
	wantError(t, j.Append(ctx, write("a", 1, "left", nil).under(lease)), ErrConflict)
	wantEvents(t, j, "a", "opened")
}

func TestAChangeOfOwnerWaitsForAnAppendInFlight(t *testing.T) {
	j, first, _ := twoNodes(t)
	lease := claim(t, j, first)
	batch, err := encodeBatch([]Write{write("a", 1, "slow", nil).under(lease)})
	must(t, err)
	tx, err := j.db.Begin()
	must(t, err)
	_, err = tx.Exec(`SELECT append_batch('slow', 1, $1)`, batch)
	must(t, err)
	for _, table := range []string{"leases", "nodes"} {
		_, err = j.db.Exec(`SELECT FROM ` + table + ` FOR UPDATE NOWAIT`)
		wantMessage(t, err, "could not obtain lock")
	}
	_, err = j.Leases().Beat(t.Context(), first, time.Hour, true)
	must(t, err)
	must(t, tx.Commit())
}

func TestNodesShareOneKey(t *testing.T) {
	j, _, _ := twoNodes(t)
	key, err := j.Leases().PeerKey(t.Context())
	must(t, err)
	if again, err := j.Leases().PeerKey(t.Context()); len(key) < 16 || !bytes.Equal(key, again) {
		t.Errorf("the key is %q, then %q (%v)", key, again, err)
	}
}
