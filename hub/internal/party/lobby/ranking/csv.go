package ranking

import (
	"siam/hub/internal/sheet"
	"siam/views/text"
)

// Wording is how a table of the standings puts what is not a number.
type Wording struct {
	Heading func(column string) string
	Name    func(player int) string
	Round   func(round int) sheet.Cell
}

// CSV returns the standings for programs: the same headings and numbers in every language.
func CSV(rows []Row, order []Criterion, name func(player int) string) []byte {
	return sheet.CSV(text.English, Table(rows, order, Wording{func(column string) string { return column }, name, sheet.Number[int]}))
}

// Table returns the standings for a spreadsheet, with a column for each
// criterion that the usual columns don't show.
func Table(rows []Row, order []Criterion, words Wording) [][]sheet.Cell {
	var (
		header []sheet.Cell
		extra  []Criterion
	)
	for _, column := range []string{"rank", "name", "points", "games", "wins", "draws", "losses"} {
		header = append(header, sheet.Text(words.Heading(column)))
	}
	for _, c := range order {
		if c != Points && c != Wins && c != FewerGames {
			extra = append(extra, c)
			header = append(header, sheet.Text(words.Heading(string(c))))
		}
	}
	table := [][]sheet.Cell{header}
	for _, r := range rows {
		cells := []sheet.Cell{sheet.Number(r.Rank), sheet.Text(words.Name(r.Player)), sheet.Number(r.Points),
			sheet.Number(r.Games()), sheet.Number(r.Wins), sheet.Number(r.Draws), sheet.Number(r.Losses)}
		for _, c := range extra {
			if c == Round {
				cells = append(cells, words.Round(r.Round))
			} else {
				cells = append(cells, sheet.Number(c.of(r)))
			}
		}
		table = append(table, cells)
	}
	return table
}
