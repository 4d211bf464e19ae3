package store

import (
	"context"
	"database/sql"
	"slices"
)

// A missing event cuts a stream's chain in two. The stream leads to the end, and
// nothing leads to the beginning, which this file finds again.

// chainRemains joins the two pieces of a chain, with a gap between them.
func (in *Inspection) chainRemains(ctx context.Context, stream string, length int) ([][]byte, error) {
	if in.beginnings == nil {
		found, err := findBeginnings(ctx, in.db)
		if err != nil {
			return nil, err
		}
		in.beginnings = found
	}
	var head sql.NullInt64
	if err := in.db.QueryRowContext(ctx, `SELECT head FROM streams WHERE name = $1`, stream).Scan(&head); err != nil {
		return nil, err
	}
	beginning, _, err := readChain(ctx, in.db, in.beginnings[stream])
	if err != nil {
		return nil, err
	}
	end, whole, err := readChain(ctx, in.db, head.Int64)
	if whole {
		return end, err
	}
	gap := min(max(length-len(beginning)-len(end), 1), longestStream)
	return slices.Concat(beginning, make([][]byte, gap), end), err
}

// readChain returns the events that lead to one, and whether they reach back to a first event.
func readChain(ctx context.Context, db *sql.DB, last int64) (events [][]byte, whole bool, err error) {
	events, err = collect(ctx, db, func(rows *sql.Rows, data *[]byte) error {
		var first bool
		err := rows.Scan(&first, data)
		whole = whole || first
		return err
	}, `
		WITH RECURSIVE chain (id, previous, data) AS (
			SELECT id, previous, data FROM events WHERE id = $1
			UNION ALL
			SELECT events.id, events.previous, events.data FROM chain JOIN events ON events.id = chain.previous WHERE chain.previous < chain.id
		)
		SELECT previous IS NULL, data FROM chain ORDER BY id`, last)
	return events, whole, err
}

// findBeginnings gives first events that no stream leads to back to the broken
// streams. Streams and their first events are numbered in the same order, so
// between two whole streams they pair off. If their counts differ, it guesses nothing.
func findBeginnings(ctx context.Context, db *sql.DB) (map[string]int64, error) {
	type head struct {
		name  string
		event int64
	}
	heads, err := collect(ctx, db, func(rows *sql.Rows, h *head) error { return rows.Scan(&h.name, &h.event) },
		`SELECT name, coalesce(head, 0) FROM streams ORDER BY id`)
	if err != nil {
		return nil, err
	}
	// For each event that a first event leads to, that first event; and for each of those, its last.
	firstOf, lastOf, firsts := map[int64]int64{}, map[int64]int64{}, []int64{}
	_, err = collect(ctx, db, func(rows *sql.Rows, _ *struct{}) error {
		var id, previous int64
		err := rows.Scan(&id, &previous)
		if previous == 0 {
			firstOf[id], lastOf[id], firsts = id, id, append(firsts, id)
		} else if first, linked := firstOf[previous]; linked {
			firstOf[id], lastOf[first] = first, id
		}
		return err
	}, `SELECT id, coalesce(previous, 0) FROM events ORDER BY id`)
	if err != nil {
		return nil, err
	}
	found := map[string]int64{}
	var broken []string
	pairOff := func(strays []int64) {
		if len(strays) == len(broken) {
			for i, name := range broken {
				found[name] = lastOf[strays[i]]
			}
		}
		broken = nil
	}
	for _, h := range heads {
		if first, whole := firstOf[h.event]; !whole {
			broken = append(broken, h.name)
		} else if i, ahead := slices.BinarySearch(firsts, first); ahead {
			pairOff(firsts[:i])
			firsts = firsts[i+1:]
		}
	}
	pairOff(firsts)
	return found, nil
}
