// Package archive makes lists of games, replays, previews and records from what
// is stored, and turns an imported record into the opening of a room. It wakes no
// room, so any node can answer, and it knows no HTTP.
//
// Lists and previews read index rows. Only a replay or a record reads a journal.
package archive

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/operator"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// Archive reads a journal. It is safe for concurrent use.
type Archive struct {
	journal *store.Journal
	long    longTables

	mu       sync.Mutex // guards the two fields below
	listed   []storedRoom
	listedAt time.Time
}

// New returns the archive of a journal.
func New(journal *store.Journal) *Archive {
	return &Archive{journal: journal, long: longTables{reading: make(chan struct{}, 1)}}
}

const (
	// listedLife spares the database a query for each visitor.
	listedLife = time.Second
	listedRead = 30
)

// storedRoom is a room as its index row has it, with the card of its last game.
type storedRoom struct {
	id string
	table.Card
}

func (a *Archive) room(ctx context.Context, id string) (storedRoom, error) {
	row, err := a.journal.Row(ctx, id, table.Kind)
	if errors.Is(err, store.ErrNotFound) {
		return storedRoom{}, room.ErrNoRoom
	} else if err != nil {
		return storedRoom{}, err
	}
	return a.roomOf(ctx, row)
}

// roomsOf returns up to a limit of a guest's running or finished rooms, and whether more follow.
func (a *Archive) roomsOf(ctx context.Context, member guest.Person, finished bool, offset, limit int) (rooms []storedRoom, more bool, err error) {
	rows, err := a.journal.OfMember(ctx, member.Strings(), table.Kind, finished, offset, limit+1)
	if err != nil {
		return nil, false, err
	}
	rooms, err = a.readRows(ctx, rows[:min(len(rows), limit)])
	return rooms, len(rows) > limit, err
}

// earlierGames returns up to a limit of a guest's games before a room's last, newest first.
func (a *Archive) earlierGames(ctx context.Context, r storedRoom, member guest.Person, limit int) (cards []table.Card, err error) {
	if r.Number == 1 {
		return nil, nil
	}
	parts, err := a.journal.PartsOf(ctx, r.id, member.Strings(), r.Number, limit)
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		card, _, err := a.gameOf(ctx, r.id, part)
		if isUnreadable(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		cards = append(cards, card)
	}
	return cards, nil
}

func (a *Archive) listedRooms(ctx context.Context) ([]storedRoom, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.listedAt) < listedLife {
		return a.listed, nil
	}
	listed, err := a.readListed(ctx)
	if err == nil {
		a.listed = slices.DeleteFunc(listed, func(r storedRoom) bool { return a.journal.Damages().Has(r.id) })
	}
	// A failure counts as a reading, so that visitors do not queue for a journal that is away.
	a.listedAt = time.Now()
	return a.listed, err
}

// readListed leaves out the rooms in which a barred guest sits.
func (a *Archive) readListed(ctx context.Context) ([]storedRoom, error) {
	rows, err := a.journal.Listed(ctx, listedRead)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	barred, err := operator.ModerationOf(a.journal).Barred(ctx)
	if err != nil {
		return nil, err
	}
	isBarred := func(player *table.Player) (found bool) {
		if player != nil {
			_, found = barred[player.Guest]
		}
		return found
	}
	rooms, err := a.readRows(ctx, rows)
	return slices.DeleteFunc(rooms, func(r storedRoom) bool {
		seats := r.Room().Seats
		return slices.ContainsFunc(seats[:], isBarred)
	}), err
}

// readRows passes over a room that has gone since it was listed, or cannot be read.
func (a *Archive) readRows(ctx context.Context, rows []store.Row) ([]storedRoom, error) {
	var rooms []storedRoom
	for _, row := range rows {
		r, err := a.roomOf(ctx, row)
		if isUnreadable(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		rooms = append(rooms, r)
	}
	return rooms, nil
}
