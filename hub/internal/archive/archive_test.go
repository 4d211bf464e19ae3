package archive

import (
	"database/sql"
	"fmt"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// series stores a listed room in which Ada and Bo have played games of some length, and begun another.
func series(t testing.TB, games, plies int) (a *Archive, db *sql.DB, id string) {
	ctx, dir := t.Context(), t.TempDir()
	journal, err := store.OpenSQLite(ctx, dir)
	must(t, err)
	db, err = sql.Open("sqlite", filepath.Join(dir, "siam.db"))
	must(t, err)
	rooms := room.NewRegistry(room.Config{Config: stream.Config{Journal: journal, Clock: clock.New(time.Now), Log: slog.Default()}})
	t.Cleanup(func() {
		rooms.Close()
		must(t, db.Close())
		must(t, journal.Close())
	})
	start, err := game.ParsePosition("n..../...../.ooo./...../N.... e")
	must(t, err)
	players := [2]guest.ID{"ada", "bo"}
	id, err = rooms.Open(ctx, table.Opening{
		Setup: table.Setup{Start: start, Listed: true}, Seats: [2]*table.Player{{Guest: "ada", Name: "Ada"}, {Guest: "bo", Name: "Bo"}},
	})
	must(t, err)
	for n := range games + 1 {
		for ply := range plies {
			move, err := game.ParseMove([]string{"a1E", "a5E", "a1N", "a5N"}[ply%4])
			must(t, err)
			must(t, rooms.Act(ctx, id, players[(n+ply)%2], table.Move{Ply: ply, Move: move}))
		}
		if n < games {
			must(t, rooms.Act(ctx, id, "bo", table.Resign{}))
			must(t, rooms.Act(ctx, id, "bo", table.Propose{Kind: table.Rematch}))
			must(t, rooms.Act(ctx, id, "ada", table.Accept{Kind: table.Rematch}))
		}
	}
	must(t, rooms.Act(ctx, id, "", table.Reseat{From: "ada", To: "phone"}))
	return New(journal), db, id
}

// shown is what the lists and previews show of a room.
func shown(t testing.TB, a *Archive, id string) (text string) {
	for _, viewer := range []guest.ID{"phone", "ada"} {
		cards, _, err := a.GamesOf(t.Context(), guest.Alone(viewer), 0, 3)
		must(t, err)
		for _, c := range cards {
			text += fmt.Sprintf("%s: game %d as %s, won by %q; ", viewer, c.Earlier, c.You, c.Winner)
		}
	}
	listed, err := a.ListedGames(t.Context(), guest.Alone("cy"), 3)
	must(t, err)
	now, err := a.Scene(t.Context(), id, nil, nil)
	must(t, err)
	then, err := a.Scene(t.Context(), id, new("2"), new("1"))
	must(t, err)
	return text + fmt.Sprint(len(listed), " listed; ", now.Last, " now; ", then.Last, " in ", then.Position)
}

const wantShown = `phone: game 0 as r, won by ""; phone: game 3 as e, won by "e"; phone: game 2 as r, won by "r"; ` +
	`1 listed; a1N now; a1E in n..../...../.ooo./...../E.... r - 1`

func TestListsAndPreviewsReadNoJournal(t *testing.T) {
	a, db, id := series(t, 3, 3)
	_, err := db.Exec(`DELETE FROM events`)
	must(t, err)
	if got := shown(t, a, id); got != wantShown {
		t.Errorf("got  %s\nwant %s", got, wantShown)
	}
}

func TestARoomWithNoSummaryShowsTheSameAndGetsOne(t *testing.T) {
	a, db, id := series(t, 3, 3)
	for _, statement := range []string{
		`UPDATE streams SET summary = NULL; DELETE FROM parts; DELETE FROM part_members`, `DELETE FROM events`,
	} {
		_, err := db.Exec(statement)
		must(t, err)
		if got := shown(t, a, id); got != wantShown {
			t.Errorf("after %s:\ngot  %s\nwant %s", statement, got, wantShown)
		}
	}
}

// BenchmarkGamesOf lists a room with short games, and one with a hundred times the moves.
func BenchmarkGamesOf(b *testing.B) {
	for _, plies := range []int{9, 900} {
		a, _, _ := series(b, 10, plies)
		b.Run(fmt.Sprint(plies, " plies"), func(b *testing.B) {
			for b.Loop() {
				_, _, err := a.GamesOf(b.Context(), guest.Alone("bo"), 0, 6)
				must(b, err)
			}
		})
	}
}
