// Package reply writes whole answers: JSON, pages and files, with their headers
// and compression.
package reply

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
)

const (
	// gzipFrom is the size under which compressing gains nothing on the wire.
	gzipFrom = 1024
	// quickGzipFrom is the size from which thorough compressing would hold a core for many milliseconds.
	quickGzipFrom = 128 << 10
)

// JSON writes a value as the whole answer.
func JSON(w http.ResponseWriter, r *request.Request, status int, body any) {
	Send(w, r, status, "application/json", append(wire.Encode(body), '\n'))
}

var thoroughZippers, quickZippers = zipperPool(gzip.DefaultCompression), zipperPool(gzip.BestSpeed)

func zipperPool(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		zipper, _ := gzip.NewWriterLevel(nil, level) // only an unknown level fails
		return zipper
	}}
}

// Send writes a whole answer. It is not to be cached, unless the handler has
// set Cache-Control, and is masked and compressed if it is text.
func Send(w http.ResponseWriter, r *request.Request, status int, contentType string, body []byte) {
	header := w.Header()
	header.Set("Content-Type", contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	if header.Get("Cache-Control") == "" {
		header.Set("Cache-Control", "private, no-cache")
	}
	isText := contentType != "image/png" && contentType != "image/gif"
	if isText {
		body = r.Mask.Apply(body)
	}
	if len(body) >= gzipFrom && isText {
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
	zippers := thoroughZippers
	if len(body) >= quickGzipFrom {
		zippers = quickZippers
	}
	var small bytes.Buffer
	zipper := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zipper)
	zipper.Reset(&small)
	_, _ = zipper.Write(body) // writing to memory cannot fail
	_ = zipper.Close()
	return small.Bytes()
}

// Redirect answers with another address. It returns nil, so that a handler can end with it.
func Redirect(w http.ResponseWriter, r *request.Request, status int, to string) error {
	http.Redirect(w, r.Request, r.Mask.ApplyString(to), status)
	return nil
}
