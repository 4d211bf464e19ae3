package archive

import (
	"bytes"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/room/table"
	"siam/views/text"
)

func TestARecordsFileNameIsPlainWhateverThePlayersAreCalled(t *testing.T) {
	for want, record := range map[string]game.Record{
		"2026-12-25-ada-bo-2.siam": {Date: "2026-12-25", Elephants: "Ada", Rhinos: "Bo"},
		"zoe-d-arc-niccolo-2.siam": {Elephants: `Zoé "d’Arc"`, Rhinos: "Niccolò"},
		"x-a-b-2.siam":             {Elephants: "../x", Rhinos: "a\r\nb"},
		"game-2.siam":              {Elephants: "象", Rhinos: "وحيد القرن"},
	} {
		if got := FileName(record, 2); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// importAndExport takes a record through a room's journal and back.
func importAndExport(t *testing.T, record game.Record) game.Record {
	t.Helper()
	events, err := openingOf(record, "importer").Events(time.Now())
	if err != nil {
		t.Fatal(err)
	}
	journal := make([][]byte, len(events))
	for i, event := range events {
		if journal[i], err = table.Codec.Encode(event); err != nil {
			t.Fatal(err)
		}
	}
	room := table.New("id")
	if err := table.Codec.Replay(journal, room.Apply); err != nil {
		t.Fatal(err)
	}
	return recordOf(room, room.Game, text.English)
}

func FuzzWhatIsImportedExportsAsTheSameGame(f *testing.F) {
	f.Add([]byte("1. @b1N @e5S 2. b1b2N e5W {a comment} 3. b2x e5S 4. b3x e5W 5. b4x 1-0"))
	f.Add([]byte("[Elephants \"A \\\"B\\\"\"]\n[Termination \"time\"]\n[Rules \"walls\"]\n@a1n 0-1"))
	f.Add([]byte("[Position \"...../...../Eooo./...../..... r\"]\n[Event \"x\"]"))
	f.Add([]byte("1. @b1N ({or} 1. @c1N @a5S {a)} (1... @b5S)) 1... @e5S (junk)"))
	plain := regexp.MustCompile(`^[a-z0-9-]{1,90}\.siam$`)
	f.Fuzz(func(t *testing.T, file []byte) {
		record, err := game.ReadRecord(bytes.NewReader(file))
		if err != nil || len(record.Moves) >= table.MaxPlies {
			return
		}
		kept := importAndExport(t, record)
		if !slices.Equal(kept.Moves, record.Moves) || kept.Result != record.Result || kept.Rules != record.Rules || !reflect.DeepEqual(kept.Variations, record.Variations) {
			t.Fatalf("imported\n%s\nand exported\n%s", record, kept)
		}
		if name := FileName(kept, 1); !plain.MatchString(name) {
			t.Errorf("its file is named %q", name)
		}
		if _, err := game.ReadRecord(bytes.NewReader([]byte(kept.String()))); err != nil {
			t.Errorf("the export cannot be read: %v\n%s", err, kept)
		}
	})
}
