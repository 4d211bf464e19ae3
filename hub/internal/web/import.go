package web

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
	"siam/hub/internal/refusal"
	"siam/views"
)

func (s *Server) showImport(w http.ResponseWriter, r *request) error {
	return sendPage(w, r, http.StatusOK, views.ImportPage(s.pageFor(r), views.Import{MaxBytes: maxBody}))
}

// importRecord keeps the record in the field "file", or else in "record", and
// goes to its replay. Whatever goes wrong, the form comes back with the text in it.
func (s *Server) importRecord(w http.ResponseWriter, r *request) error {
	file, pasted, err := readImportForm(r)
	source := []byte(pasted)
	if file != nil {
		source = file
	}
	id := ""
	if err == nil {
		id, err = s.keepRecord(r, source)
	}
	if err == nil {
		http.Redirect(w, r.Request, s.Base.Path("r", id, "games", "1"), http.StatusSeeOther)
		return nil
	}

	refused := s.refusalFor(w, r, err)
	form := views.Import{MaxBytes: maxBody, Text: pasted, Refusal: sentence(refused.In(r.lang))}
	switch {
	case file != nil && strings.TrimSpace(pasted) != "":
		form.Refusal = r.lang.T("record.inFile", "why", refused.In(r.lang))
	case file != nil:
		form.Text, form.Line = editable(file), faultyLine(err)
	default:
		form.Line = faultyLine(err)
	}
	return sendPage(w, r, refused.Code.Status(), views.ImportPage(s.pageFor(r), form))
}

// readImportForm returns a nil file if none was chosen.
func readImportForm(r *request) (file []byte, pasted string, err error) {
	// ParseMultipartForm would pass over the error of a body that is only URL-encoded.
	if err = r.ParseForm(); err == nil {
		// With room in memory for the whole body, no part goes to a temporary file.
		err = r.ParseMultipartForm(maxBody)
	}
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		return nil, "", errLargeBody
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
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

func (s *Server) keepRecord(r *request, source []byte) (id string, err error) {
	record, err := game.ReadRecord(bytes.NewReader(source))
	if err != nil {
		return "", err
	}
	return s.openRoom(r, openingOf(record, r.guest))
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
