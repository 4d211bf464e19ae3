// Package archive makes lists of games, replays, previews and records from what
// is stored, and turns an imported record into the opening of a room. It wakes no
// room, so any node can answer, and it knows no HTTP. Only this file reads the journal.
package archive

import (
	"context"
	"errors"
	"sync"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// Archive reads a journal. It is safe for concurrent use.
type Archive struct {
	journal *store.Journal

	mu       sync.Mutex // guards the two fields below
	listed   []table.Table
	listedAt time.Time
}

// New returns the archive of a journal.
func New(journal *store.Journal) *Archive { return &Archive{journal: journal} }

const (
	// listedLife spares the journal a reading of every listed room for each visitor.
	listedLife = time.Second
	listedRead = 30
)

func (a *Archive) readRoom(ctx context.Context, id string) (table.Table, error) {
	return room.Read(ctx, a.journal, id)
}

// roomsOf returns up to a limit of a guest's running or finished rooms, and whether more follow.
func (a *Archive) roomsOf(ctx context.Context, member guest.ID, finished bool, offset, limit int) (tables []table.Table, more bool, err error) {
	ids, err := a.journal.OfMember(ctx, string(member), table.Kind, finished, offset, limit+1)
	if err != nil {
		return nil, false, err
	}
	tables, err = a.readRooms(ctx, ids[:min(len(ids), limit)])
	return tables, len(ids) > limit, err
}

func (a *Archive) listedRooms(ctx context.Context) ([]table.Table, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if time.Since(a.listedAt) < listedLife {
		return a.listed, nil
	}
	ids, err := a.journal.Listed(ctx, listedRead)
	if err == nil {
		a.listed, err = a.readRooms(ctx, ids)
	}
	// A failure counts as a reading, so that visitors do not queue for a journal that is away.
	a.listedAt = time.Now()
	return a.listed, err
}

// readRooms passes over a room that has gone since it was listed.
func (a *Archive) readRooms(ctx context.Context, ids []string) ([]table.Table, error) {
	var tables []table.Table
	for _, id := range ids {
		t, err := a.readRoom(ctx, id)
		if errors.Is(err, room.ErrNoRoom) {
			continue
		}
		if err != nil {
			return nil, err
		}
		tables = append(tables, t)
	}
	return tables, nil
}
