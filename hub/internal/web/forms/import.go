package forms

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"siam/game"
	"siam/hub/internal/archive"
	"siam/hub/internal/refusal"
	"siam/hub/internal/web/limit"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Import keeps the record in the field "file", or else in "record", and
// goes to its replay. Whatever goes wrong, the form comes back with the text in it.
func (h *Handlers) Import(w http.ResponseWriter, r *request.Request) error {
	file, pasted, err := readImportForm(r)
	source := []byte(pasted)
	if file != nil {
		source = file
	}
	id := ""
	if err == nil {
		id, err = h.keepRecord(r, source)
	}
	if err == nil {
		return h.SeeOther(w, r, "r", id, "games", "1")
	}

	refused := h.RefusalFor(w, r, err)
	form := views.Import{MaxBytes: request.MaxBody, Text: pasted, Refusal: reply.Sentence(refused.In(r.Lang))}
	switch {
	case file != nil && strings.TrimSpace(pasted) != "":
		form.Refusal = r.Lang.T("record.inFile", "why", refused.In(r.Lang))
	case file != nil:
		form.Text, form.Line = editable(file), faultyLine(err)
	default:
		form.Line = faultyLine(err)
	}
	return reply.Page(w, r, refused.Code.Status(), views.ImportPage(h.PageFor(r), form))
}

// readImportForm returns a nil file if none was chosen.
func readImportForm(r *request.Request) (file []byte, pasted string, err error) {
	// ParseMultipartForm would pass over the error of a body that is only URL-encoded.
	if err = r.ParseForm(); err == nil {
		// With room in memory for the whole body, no part goes to a temporary file.
		err = r.ParseMultipartForm(request.MaxBody)
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return nil, "", refusal.BadMessage.Saying("record.badForm")
	}
	pasted = r.PostForm.Get("record")
	upload, _, err := r.FormFile("file")
	if err != nil {
		return nil, pasted, nil
	}
	defer func() { _ = upload.Close() }()
	file, err = io.ReadAll(upload)
	return file, pasted, err
}

func (h *Handlers) keepRecord(r *request.Request, source []byte) (id string, err error) {
	opening, err := archive.Import(source, r.Guest)
	if err != nil {
		return "", err
	}
	if excess := archive.StoredSize(opening) - limit.OrdinaryImport; excess > 0 {
		if err := h.Limits.AllowN(r.Who(), limit.ImportedBytes, excess); err != nil {
			return "", err
		}
	}
	r.EndTurn() // waiting for the disk is no work
	return h.OpenRoom(r, opening)
}

// editable is a file's text for putting right in the form, or "" if a text box would garble it.
func editable(file []byte) string {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return ""
	}
	return string(text)
}

// faultyLine is the line that a record's fault names, or 0.
func faultyLine(err error) int {
	fault, ok := errors.AsType[*game.Fault](err)
	if !ok {
		return 0
	}
	line, _ := strconv.Atoi(fault.Params["line"]) // 0 if there is none
	return line
}
