package reply

import (
	"bytes"
	"net/http"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"siam/hub/internal/web/request"
)

// drafts are the buffers that pages are rendered into.
var drafts = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Page renders a page whole before it writes, so that a failure is still
// an error and not half a page.
func Page(w http.ResponseWriter, r *request.Request, status int, page templ.Component) error {
	html := drafts.Get().(*bytes.Buffer)
	defer drafts.Put(html)
	html.Reset()
	if err := page.Render(r.Context(), html); err != nil {
		return err
	}
	policy := contentPolicy(r.Caller.Host)
	if !r.Framed {
		policy += "; frame-ancestors 'none'"
	}
	w.Header().Set("Content-Security-Policy", policy)
	// With no-referrer, a browser would send a form's Origin as "null".
	w.Header().Set("Referrer-Policy", "same-origin")
	Send(w, r, status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

// contentPolicy allows the site's own files and nothing inline. Safari before
// version 16 does not count a socket as 'self', so its origin is spelled out.
func contentPolicy(host string) string {
	sockets := ""
	if plainHost(host) {
		sockets = " ws://" + host + " wss://" + host
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; " +
		"connect-src 'self'" + sockets + "; form-action 'self'; base-uri 'none'"
}

// plainHost reports whether a host can stand in a policy as it is.
func plainHost(host string) bool {
	return host != "" && strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789.-:") == ""
}

// Sentence gives a refusal the capital letter that it lacks, since most are shown within other text.
func Sentence(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}
