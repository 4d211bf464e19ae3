package archive

import (
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/room/table"
)

func TestAnImportKeepsAFairStartAndARepetitionThatItsMovesBearOut(t *testing.T) {
	const shuffle = "a1E a5E a1N a5S "
	for _, c := range []struct {
		tag, moves, reason string
		book               int
	}{
		{`[FairStart "2"]`, shuffle + shuffle, table.ByRepetition, 2},
		{`[fairstart "2"]`, shuffle, table.ByRecord, 2},
		{`[FairStart "99"]`, shuffle + shuffle + "@b1N", table.ByRecord, 0},
		{`[FairStart "-1"]`, "", table.ByRecord, 0},
	} {
		record, err := game.ReadRecord(strings.NewReader(c.tag + "\n[Termination \"repetition\"]\n@a1N @a5S " + c.moves + " 1/2-1/2"))
		if err != nil {
			t.Fatal(err)
		}
		opening := openingOf(record, "importer")
		events, err := opening.Events(time.Now())
		if err != nil {
			t.Fatal(err)
		}
		if reason := events[len(events)-1].Change.(table.Ended).Reason; reason != c.reason || len(opening.Book) != c.book {
			t.Errorf("%+v: got %s after a book of %v", c, reason, opening.Book)
		}
		if kept := importAndExport(t, record); kept.String() != record.String() {
			t.Errorf("imported\n%s\nand exported\n%s", record, kept)
		}
	}
}
