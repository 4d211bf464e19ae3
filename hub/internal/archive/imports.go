package archive

import (
	"bytes"
	"slices"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream/event"
	"siam/hub/internal/wire"
)

// Import reads a record's file, and returns the opening of the room that keeps it.
func Import(source []byte, importer guest.ID) (table.Opening, error) {
	record, skipped, err := game.ReadRecordWithNotes(bytes.NewReader(source))
	if err != nil {
		return table.Opening{}, err
	}
	opening := openingOf(record, importer)
	opening.Skipped = skipped
	return opening, nil
}

// StoredSize is about how many bytes the room of an import takes.
func StoredSize(opening table.Opening) int {
	const bytesOfMove = 170                  // its event, and its share of the index
	setup, _ := event.Marshal(opening.Setup) // what cannot be encoded is refused when it is stored
	return len(setup) + bytesOfMove*len(opening.Moves)
}

// openingOf is the room that keeps an imported record.
func openingOf(record game.Record, importer guest.ID) table.Opening {
	opening := table.Opening{
		Setup: table.Setup{
			Rules: record.Rules, Start: record.Start, Maker: importer,
			Imported: true, Date: wire.FitName(record.Date), Tags: record.Tags, Comments: record.Comments, Variations: record.Variations,
		},
		Seats: [2]*table.Player{{Name: wire.FitName(record.Elephants)}, {Name: wire.FitName(record.Rhinos)}},
		Moves: record.Moves,
	}
	opening.Book = record.Moves[:record.Book()]
	if record.Start == (game.Position{}) {
		opening.Start = game.Start()
	}
	if record.Result == game.Unfinished {
		if terminationIn(record.Tags) == table.ByAbandonment {
			opening.Result, opening.Unscored = &table.Result{Reason: table.ByAbandonment}, true
		}
		return opening
	}
	opening.Result = &table.Result{Reason: table.ByRecord}
	// A fallen rock or the greatest length is not taken on trust: the moves show those.
	reasons := []string{table.ByAgreement, table.ByAbandonment, table.ByRepetition}
	for _, side := range table.Sides {
		if record.Result == game.WinFor(side) {
			opening.Result.Winner = &side
			reasons = []string{table.ByResignation, table.ByTime, table.ByAbandonment}
		}
	}
	if reason := terminationIn(record.Tags); slices.Contains(reasons, reason) {
		opening.Result.Reason = reason
	}
	return opening
}
