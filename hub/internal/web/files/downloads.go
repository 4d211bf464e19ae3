package files

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"strconv"

	"siam/hub/internal/archive"
	"siam/hub/internal/sheet"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// Record sends game {n} of a room as a file.
func (h *Handlers) Record(w http.ResponseWriter, r *request.Request) error {
	g, err := h.Archive.Game(r.Context(), r.ID, r.PathValue("n"))
	if err != nil {
		return err
	}
	record := g.Record(r.Lang)
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": archive.FileName(record, g.Number())}))
	// A phone that is told "text/plain" adds .txt to the name.
	reply.Send(w, r, http.StatusOK, "text/vnd.siam; charset=utf-8", []byte(record.String()))
	return nil
}

// Standings sends the table of a party's tournament as CSV: for a spreadsheet
// set to the language that ?lang names, or else for programs.
func (h *Handlers) Standings(w http.ResponseWriter, r *request.Request) error {
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("tournament"), "0"))
	if err != nil {
		return wire.Malformed("tournament")
	}
	var lang *text.Lang
	if r.URL.Query().Has("lang") {
		lang = new(text.Match(r.URL.Query().Get("lang"), r.Lang.String()))
	}
	file, err := h.Parties.CSV(r.Context(), r.ID, r.Who().Network(), number, lang)
	if err != nil {
		return err
	}
	sendSheet(w, r, file)
	return nil
}

// sendSheet sends a table whose name is plain ASCII, as wire.Slug makes it.
func sendSheet(w http.ResponseWriter, r *request.Request, file sheet.File) {
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", file.Name))
	reply.Send(w, r, http.StatusOK, "text/csv; charset=utf-8", file.CSV)
}
