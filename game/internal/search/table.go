package search

import (
	"math/bits"

	"siam/game/internal/board"
)

// bound says what a stored score proves about the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

type entry struct {
	hash   uint64
	move   board.Move
	score  int16
	depth  int8
	bound  bound
	search uint16
}

const tableSize = 1 << 18

// table is the transposition table. Leaves are not stored, so a small one
// serves a search of many seconds.
type table struct {
	entries [tableSize]entry
	// A short search uses only a part, which stays in the processor's cache.
	mask uint64
	// search numbers the current search. Entries of any other count as empty.
	search uint16
}

// reset empties the table for a search of about so many nodes.
func (t *table) reset(nodes int64) {
	const nodesPerEntry = 16
	t.mask = 1<<bits.Len64(uint64(nodes/nodesPerEntry)|0xff) - 1
	if t.search++; t.search == 0 {
		clear(t.entries[:])
		t.search++
	}
}

func (t *table) slot(hash uint64) *entry { return &t.entries[hash&t.mask%tableSize] }

// probe returns the zero entry for a position that it doesn't hold.
func (t *table) probe(hash uint64) entry {
	if e := t.slot(hash); e.hash == hash && e.search == t.search {
		return *e
	}
	return entry{}
}

func (t *table) store(hash uint64, m board.Move, score, depth, ply int, b bound) {
	const precious = 3 // by how many plies an entry must be deeper to hold its slot
	e := t.slot(hash)
	if e.search == t.search && int(e.depth) >= depth+precious && b != exact {
		return
	}
	*e = entry{hash, m, int16(shiftWin(score, ply)), int8(depth), b, t.search}
}

// shiftWin makes the score of a forced win count from a position some plies further on.
func shiftWin(score, plies int) int {
	switch {
	case score > decisive:
		return score + plies
	case score < -decisive:
		return score - plies
	}
	return score
}
