package files

import (
	"net/http"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/sheet"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
	"siam/views/text"
)

// Season sends a season's table as CSV, for a spreadsheet set to the language
// that ?lang names, or else to the caller's.
func (h *Handlers) Season(w http.ResponseWriter, r *request.Request) error {
	season, _, err := h.SeasonFor(r)
	if err != nil {
		return err
	}
	lang := text.Match(r.URL.Query().Get("lang"), r.Lang.String())
	name := wire.Slug("siam " + season.Title + " " + views.SeasonName(lang, season.Number, season.Name))
	sendSheet(w, r, sheet.File{Name: name + ".csv", CSV: sheet.CSV(lang, seasonCells(lang, season.Season))})
	return nil
}

// seasonCells ends each row with the points from each tournament, which add up to its total.
func seasonCells(lang text.Lang, s lobby.Season) [][]sheet.Cell {
	var header []sheet.Cell
	for _, heading := range []string{lang.T("sheet.column.rank"), lang.T("sheet.column.name"), lang.T("sheet.column.points"),
		lang.T("season.tournaments"), lang.T("season.titles"), lang.T("sheet.column.wins"), lang.T("sheet.column.draws"), lang.T("sheet.column.losses")} {
		header = append(header, sheet.Text(heading))
	}
	earned := make([]map[lobby.MemberID]sheet.Cell, len(s.Tournaments))
	for i, t := range s.Tournaments {
		header = append(header, sheet.Text(lang.T("sheet.tournament", "n", t.Number)))
		earned[i] = map[lobby.MemberID]sheet.Cell{}
		for _, place := range t.Places {
			earned[i][place.Member] = sheet.Number(place.Points)
		}
	}
	table := [][]sheet.Cell{header}
	for _, r := range s.Rows {
		cells := []sheet.Cell{sheet.Number(r.Rank), sheet.Text(r.Name), sheet.Number(r.Points), sheet.Number(r.Tournaments),
			sheet.Number(r.Titles), sheet.Number(r.Wins), sheet.Number(r.Draws), sheet.Number(r.Losses)}
		for _, points := range earned {
			cells = append(cells, points[r.Member])
		}
		table = append(table, cells)
	}
	return table
}
