package views

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"siam/game"
)

// Replay is a game that is over, or a record that was imported.
type Replay struct {
	ID     string
	Number int
	Record game.Record
	// Began is when the game began, or zero for an imported one, which has only its record's date.
	Began time.Time
	// Reason is why the game ended, as the protocol names it, or "host" if a party's host decided it.
	Reason string
	// Positions is the first position and the one after each move.
	Positions []game.Position
	// Ply is how many moves are played in the position shown. Misled says that
	// the link asked for one that the game does not have.
	Ply    int
	Misled bool
	// Remarks is the commentary, as the protocol has it.
	Remarks any
	// Near is the side next to the viewer.
	Near game.Side
	// You is the side that the viewer played, or "" if that is neither or both.
	You      string
	Games    []ReplayGame
	Imported bool
	// Skipped is what the import passed over, if the viewer made it.
	Skipped []*game.Fault
	Party   string
	// WatchID is the id by which other sites frame the game.
	WatchID string
}

// ReplayGame is a finished game of the same room.
type ReplayGame struct {
	Number int
	Names  [2]string
	Result game.Result
}

// moveRow is a line of the move list: the plies after the elephants' move and
// the rhinos' reply, with 0 for a move that the game does not have.
type moveRow struct {
	Number int
	Plies  [2]int
}

func (r Replay) head(p Page) Head {
	names := r.names(p)
	return Head{
		Title:       p.T("replay.versus", "e", isolate(names[game.Elephants]), "r", isolate(names[game.Rhinos])),
		Description: p.T("replay.description", "result", r.verdict(p)),
		Image:       fmt.Sprintf("%s?game=%d&ply=%d", p.Shared("r", r.ID, "preview.png"), r.Number, r.Ply),
		Styles:      studyStyles("css/review.css", "css/replay.css"),
		Script:      "js/replay/main.js",
		Texts:       []string{"board", "replay", "commentary"},
		Class:       "studying",
		Private:     true,
	}
}

// names falls back on the sides, since a record need not name its players.
func (r Replay) names(p Page) [2]string {
	sides := sideNames(p)
	return [2]string{cmp.Or(r.Record.Elephants, sides[game.Elephants]), cmp.Or(r.Record.Rhinos, sides[game.Rhinos])}
}

func (r Replay) verdict(p Page) string {
	switch r.Record.Result {
	case game.ElephantsWin:
		return p.T("replay.won", "side", game.Elephants, "reason", r.Reason)
	case game.RhinosWin:
		return p.T("replay.won", "side", game.Rhinos, "reason", r.Reason)
	case game.Drawn:
		return p.T("replay.drawn", "reason", r.Reason)
	}
	if r.Reason != "" {
		return p.T("replay.calledOff", "reason", r.Reason)
	}
	return p.T("replay.unfinished")
}

func (r Replay) board() Board {
	b := Board{ID: "board", Position: r.Positions[r.Ply], Rules: r.Record.Rules}
	if r.Ply > 0 {
		b.Last = r.Record.Moves[r.Ply-1].String()
	}
	return b
}

// first counts the half-moves before the game's first, so that the elephants
// open each numbered pair whoever starts, as in a record.
func (r Replay) first() int { return r.Positions[0].Ply()&^1 + int(r.Positions[0].Turn()) }

func (r Replay) rows() []moveRow {
	var rows []moveRow
	for i := range r.Record.Moves {
		count := r.first() + i
		if i == 0 || count%2 == 0 {
			rows = append(rows, moveRow{Number: count/2 + 1})
		}
		rows[len(rows)-1].Plies[count%2] = i + 1
	}
	return rows
}

// headline names the move that led to the position shown, as numbered in js/replay/game.js does.
func (r Replay) headline(p Page) string {
	if r.Ply == 0 {
		return p.T("replay.start")
	}
	count := r.first() + r.Ply - 1
	return fmt.Sprintf("%d%s %s", count/2+1, []string{".", "…"}[count%2], r.Record.Moves[r.Ply-1])
}

func (r Replay) atEnd() bool { return r.Ply == len(r.Record.Moves) }

func (r Replay) route(more ...string) []string {
	return append([]string{"r", r.ID, "games", strconv.Itoa(r.Number)}, more...)
}

func (r Replay) scriptData() any {
	return map[string]any{
		"positions": r.Positions, "moves": append([]game.Move{}, r.Record.Moves...), "rules": r.Record.Rules,
		"first": r.first(), "fell": r.Reason == "rock", "ply": r.Ply, "book": r.Record.Book(),
		"result": r.Record.Result, "reason": r.Reason, "you": r.You,
		"remarks": r.Remarks, "names": map[string]string{"e": r.Record.Elephants, "r": r.Record.Rhinos},
	}
}
