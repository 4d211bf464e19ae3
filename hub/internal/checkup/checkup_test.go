package checkup

import (
	"database/sql"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// series stores a room with two finished games and one that is on.
func series(t *testing.T) (dir, id string, journal *store.Journal, in *store.Inspection) {
	ctx, dir := t.Context(), t.TempDir()
	journal = must(store.OpenSQLite(ctx, dir))
	in = must(store.InspectFolder(ctx, dir))
	t.Cleanup(func() { _, _ = in.Close(), journal.Close() })
	rooms := room.NewRegistry(room.Config{Config: stream.Config{Journal: journal, Clock: clock.New(time.Now), Log: slog.Default()}})
	defer rooms.Close()
	id = must(rooms.Open(ctx, table.Opening{
		Setup: table.Setup{Start: must(game.ParsePosition("n..../...../.ooo./...../N.... e"))},
		Seats: [2]*table.Player{{Guest: "ada", Name: "Ada"}, {Guest: "bo", Name: "Bo"}},
	}))
	act := func(who guest.ID, action table.Action) { must(0, rooms.Act(ctx, id, who, action)) }
	random := rand.New(rand.NewPCG(1, 2))
	for n := range 3 {
		for range 6 {
			view := must(rooms.View(ctx, id))
			p := view.Game.Position()
			moves := view.Game.Rules.AppendMoves(nil, p)
			act(view.Seats[p.Turn()].Guest, table.Move{Ply: p.Ply(), Move: moves[random.IntN(len(moves))]})
		}
		if n < 2 {
			act("bo", table.Resign{})
			act("bo", table.Propose{Kind: table.Rematch})
			act("ada", table.Accept{Kind: table.Rematch})
		}
	}
	return dir, id, journal, in
}

// story is what the players would miss of a room.
func story(events []table.Event) (games []string) {
	room := table.New("")
	for _, e := range events {
		room.Apply(e)
	}
	for _, g := range room.Games() {
		games = append(games, fmt.Sprint(g.Players, g.Moves(), g.Result != nil && g.Result.Reason == table.ByResignation))
	}
	return games
}

func TestARoomSurvivesTheLossOfAnyEventWithinAGame(t *testing.T) {
	_, id, _, in := series(t)
	stored, _, err := in.Remains(t.Context(), id)
	summary := must(in.Summary(t.Context(), id))
	whole := mendRoom(id, stored, summary)
	if err != nil || whole.fault != nil || len(whole.events) != len(stored) {
		t.Fatalf("a whole room has the fault %v (%v)", whole.fault, err)
	}
	for i, e := range whole.events[1:] {
		spoiled := slices.Clone(stored)
		spoiled[i+1] = []byte(`{"kind":`)
		mended, want := mendRoom(id, spoiled, summary), story(whole.events)
		if _, begins := e.Change.(table.NewGame); begins {
			want = story(whole.events[:i+1])
		}
		if got := story(mended.events); !slices.Equal(got, want) || mended.fault == nil {
			t.Errorf("without event %d, a %T, the room holds\n%q, want\n%q", i+2, e.Change, got, want)
		}
	}
}

func TestCheckFindsEachDamageAndSalvageEndsIt(t *testing.T) {
	for statement, found := range map[string]string{
		`UPDATE events SET data = x'00ff' WHERE id = 6`:                                "event 6",
		`UPDATE events SET data = (SELECT data FROM events WHERE id = 5) WHERE id = 6`: "event 6: it does not fit",
		`DELETE FROM events WHERE id = 6`:                                              "events can be found",
		`UPDATE events SET data = x'00' WHERE id = 1`:                                  "event 1",
		`UPDATE streams SET summary = CAST('{}' AS BLOB)`:                              "its summary",
		`UPDATE parts SET detail = x'00' WHERE number = 2`:                             "summary of game 2",
	} {
		ctx, aside := t.Context(), t.TempDir()
		dir, id, journal, in := series(t)
		before := must(room.Streams.Read(ctx, journal, id))
		db := must(sql.Open("sqlite", filepath.Join(dir, "siam.db")))
		must(db.Exec(statement))
		must(0, db.Close())

		report := must(Check(ctx, in))
		if len(report.Findings) != 1 || !strings.Contains(report.Findings[0].Damage.Error(), found) {
			t.Fatalf("after %s a check finds %v", statement, report)
		}
		must(Salvage(ctx, in, journal, report.Findings[0], aside))
		if again := must(Check(ctx, in)); again.Damaged() {
			t.Errorf("after %s a salvage leaves %v", statement, again)
		}
		if found == "event 1" {
			if saved := string(must(os.ReadFile(filepath.Join(aside, id+".jsonl")))); strings.Count(saved, `"kind":"moved"`) != 18 {
				t.Errorf("the moves of a room that cannot be mended are not saved:\n%s", saved)
			}
		} else if after := must(room.Streams.Read(ctx, journal, id)); after.V != before.V || after.Score != before.Score {
			t.Errorf("after %s the room is at version %d with %v, want %d with %v", statement, after.V, after.Score, before.V, before.Score)
		}
	}
}

func TestAPartyKeepsWhatStillHoldsTogether(t *testing.T) {
	var stored [][]byte
	for line := range strings.Lines(string(must(os.ReadFile("../party/lobby/testdata/journal.jsonl")))) {
		stored = append(stored, []byte(line))
	}
	whole := lobby.New("p")
	must(0, lobby.Codec.Replay(stored, whole.Apply))
	for i := 1; i < len(stored); i++ {
		spoiled := slices.Clone(stored)
		spoiled[i] = nil
		kept, kind := len(mendParty("p", spoiled, store.Summary{}).events), lobby.Codec.KindOf(must(lobby.Codec.Decode(stored[i])).Change)
		switch {
		case kept != i && kept != len(stored)-1,
			slices.Contains([]string{"readied", "renamed", "notified"}, kind) && kept != len(stored)-1,
			slices.Contains([]string{"joined", "paired"}, kind) && kept != i:
			t.Errorf("without event %d, a %q, the party keeps %d of %d", i+1, kind, kept, len(stored))
		}
	}
}
