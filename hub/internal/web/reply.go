package web

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"

	"siam/hub/internal/wire"
	"siam/views"
)

// gzipFrom is the size under which compressing gains nothing on the wire.
const gzipFrom = 1024

// pageFor is what the views need to know of a request.
func (s *Server) pageFor(r *request) views.Page {
	return views.NewPage(r.Request, s.Base, s.sharedOrigin(r.caller))
}

// sendPage renders a page whole before it writes, so that a failure is still
// an error and not half a page.
func sendPage(w http.ResponseWriter, r *request, status int, page templ.Component) error {
	var html bytes.Buffer
	if err := page.Render(r.Context(), &html); err != nil {
		return err
	}
	w.Header().Set("Content-Security-Policy", contentPolicy(r.caller))
	// With no-referrer, a browser would send a form's Origin as "null".
	w.Header().Set("Referrer-Policy", "same-origin")
	send(w, r, status, "text/html; charset=utf-8", html.Bytes())
	return nil
}

// contentPolicy allows the site's own files and nothing inline. Safari before
// version 16 does not count a socket as 'self', so its origin is spelled out.
func contentPolicy(caller Caller) string {
	sockets := ""
	if plainHost(caller.Host) {
		sockets = " ws://" + caller.Host + " wss://" + caller.Host
	}
	return "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; " +
		"connect-src 'self'" + sockets + "; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
}

// plainHost reports whether a host can stand in a policy as it is.
func plainHost(host string) bool {
	return host != "" && strings.Trim(strings.ToLower(host), "abcdefghijklmnopqrstuvwxyz0123456789.-:") == ""
}

func sendJSON(w http.ResponseWriter, r *request, status int, body any) {
	send(w, r, status, "application/json", append(wire.Encode(body), '\n'))
}

var zippers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// send writes a whole answer. It is not to be cached, unless the caller has
// set Cache-Control, and is compressed if it is text.
func send(w http.ResponseWriter, r *request, status int, contentType string, body []byte) {
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "private, no-cache")
	}
	if len(body) >= gzipFrom && contentType != "image/png" {
		header.Add("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body = zipped(body)
		}
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has gone cannot be told
}

func zipped(body []byte) []byte {
	var small bytes.Buffer
	zipper := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zipper)
	zipper.Reset(&small)
	_, _ = zipper.Write(body) // writing to memory cannot fail
	_ = zipper.Close()
	return small.Bytes()
}
