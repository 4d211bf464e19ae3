package archive

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"siam/game"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// terminationTag holds the reason for a result, which the moves alone do not always tell.
const terminationTag = "Termination"

// recordOf is a game as its file holds it. openingOf is its inverse.
func recordOf(t *table.Table, g table.Game, lang text.Lang) game.Record {
	names := namesOf(g, lang)
	record := game.Record{
		Elephants: names[game.Elephants], Rhinos: names[game.Rhinos], Date: t.Setup.Date,
		Rules: g.Rules, Start: g.Start, Moves: g.Moves(), Result: resultOf(t, g),
		Tags: map[string]string{}, Comments: t.Setup.Comments, Variations: t.Setup.Variations,
	}
	if !t.Setup.Imported {
		record.Date = g.Began.UTC().Format(time.DateOnly)
	}
	maps.Copy(record.Tags, t.Setup.Tags)
	if book := len(g.Steps) - g.Played(); book > 0 && record.Book() == 0 {
		record.Tags[game.FairStartTag] = strconv.Itoa(book)
	}
	if g.Result != nil && g.Result.Reason != table.ByRecord && terminationIn(record.Tags) == "" {
		record.Tags[terminationTag] = g.Result.Reason
	}
	return record
}

// terminationIn reads the tag in any letter case.
func terminationIn(tags map[string]string) string {
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		if strings.EqualFold(name, terminationTag) {
			return strings.ToLower(strings.TrimSpace(tags[name]))
		}
	}
	return ""
}

func namesOf(g table.Game, lang text.Lang) (names [2]string) {
	for side, player := range g.Players {
		names[side] = player.Name
		if player.Bot > 0 {
			names[side] = lang.T("replay.computer", "level", player.Bot)
		}
	}
	return names
}

// resultOf leaves a game that was called off without a result, unless its imported record gave it one.
func resultOf(t *table.Table, g table.Game) game.Result {
	switch {
	case g.Result == nil, g.Result.CalledOff() && (g.Unscored || !t.Setup.Imported):
		return game.Unfinished
	case g.Result.Winner == nil:
		return game.Drawn
	}
	return game.WinFor(*g.Result.Winner)
}

// FileName is such as "2026-12-25-ada-bo-1.siam". It keeps to the characters
// that every file system and header takes, whatever the players are called.
func FileName(record game.Record, number int) string {
	const longest = 80
	name := wire.Slug(record.Date + " " + record.Elephants + " " + record.Rhinos)
	if name == "" {
		name = "game"
	}
	return fmt.Sprintf("%s-%d.siam", name[:min(len(name), longest)], number)
}
