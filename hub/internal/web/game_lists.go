package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
	"siam/views"
)

const (
	homeGames    = 6  // of each kind: running, finished, listed and in play, listed with a free seat
	gamesPerPage = 24 // of each kind: running and finished
	lastGamePage = 10_000
	// listedLife spares the journal a reading of every listed room for each visitor.
	listedLife = time.Second
	listedRead = 30
)

// gameLists makes the lists of rooms. It reads the journal, so that a list
// wakes no room and any node can make it.
type gameLists struct {
	*Server
	mu       sync.Mutex // guards the two fields below
	listed   []table.Table
	listedAt time.Time
}

func (l *gameLists) showHome(w http.ResponseWriter, r *request) error {
	mine, more, err := l.gamesOf(r, 0, homeGames)
	if most := 2 * homeGames; len(mine) > most {
		mine, more = mine[:most], true
	}
	listed, listedErr := l.listedGames(r)
	if err := errors.Join(err, listedErr); err != nil && r.Context().Err() == nil {
		// The rest of the page is of use without its lists.
		l.Log.Error("cannot list games", "error", err)
	}
	home := views.Home{Levels: wire.BotLevels, Mine: mine, More: more, Listed: listed, Party: l.hostedParty() != ""}
	return sendPage(w, r, http.StatusOK, views.HomePage(l.pageFor(r), home))
}

func (l *gameLists) showGames(w http.ResponseWriter, r *request) error {
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // Anything but a number is the first page.
	page = min(max(page, 1), lastGamePage)
	cards, more, err := l.gamesOf(r, (page-1)*gamesPerPage, gamesPerPage)
	if err != nil {
		return err
	}
	older := 0
	if more {
		older = page + 1
	}
	return sendPage(w, r, http.StatusOK, views.GamesPage(l.pageFor(r), cards, page-1, older))
}

// gamesOf lists a guest's running games and then their finished ones, from up to
// a limit of running rooms and of finished ones.
func (l *gameLists) gamesOf(r *request, offset, limit int) (cards []views.GameCard, more bool, err error) {
	var over []views.GameCard
	for _, finished := range []bool{false, true} {
		ids, err := l.Journal.OfMember(r.Context(), string(r.guest), table.Kind, finished, offset, limit+1)
		if err != nil {
			return nil, false, err
		}
		more = more || len(ids) > limit
		tables, err := l.readRooms(r.Context(), ids[:min(len(ids), limit)])
		if err != nil {
			return nil, false, err
		}
		for i := range tables {
			for _, card := range cardsOf(&tables[i], r.guest, limit) {
				if card.Over {
					over = append(over, card)
				} else {
					cards = append(cards, card)
				}
			}
		}
	}
	return append(cards, over...), more, nil
}

// listedGames puts rooms with a free seat first, and leaves out the guest's own.
func (l *gameLists) listedGames(r *request) ([]views.GameCard, error) {
	tables, err := l.listedRooms(r.Context())
	var free, playing []views.GameCard
	for i := range tables {
		switch t := &tables[i]; {
		case t.Seated(r.guest):
		case t.Playing() && len(playing) < homeGames:
			playing = append(playing, roomCard(t, ""))
		case !t.Playing() && len(free) < homeGames:
			free = append(free, roomCard(t, ""))
		}
	}
	return append(free, playing...), err
}

func (l *gameLists) listedRooms(ctx context.Context) ([]table.Table, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.listedAt) < listedLife {
		return l.listed, nil
	}
	ids, err := l.Journal.Listed(ctx, listedRead)
	if err == nil {
		l.listed, err = l.readRooms(ctx, ids)
	}
	// A failure counts as a reading, so that visitors do not queue for a journal that is away.
	l.listedAt = time.Now()
	return l.listed, err
}

// readRooms passes over a room that has gone since it was listed.
func (l *gameLists) readRooms(ctx context.Context, ids []string) ([]table.Table, error) {
	var tables []table.Table
	for _, id := range ids {
		t, err := room.Read(ctx, l.Journal, id)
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
