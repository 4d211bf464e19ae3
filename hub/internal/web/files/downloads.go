package files

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"strconv"

	"siam/hub/internal/archive"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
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

// Standings sends the table of a party's tournament as CSV.
func (h *Handlers) Standings(w http.ResponseWriter, r *request.Request) error {
	number, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("tournament"), "0"))
	if err != nil {
		return wire.Malformed("tournament")
	}
	csv, err := h.Parties.CSV(r.Context(), r.ID, number)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="siam-%s-standings.csv"`, r.ID))
	reply.Send(w, r, http.StatusOK, "text/csv; charset=utf-8", csv)
	return nil
}
