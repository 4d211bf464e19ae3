package release

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"regexp"
	"strings"

	"siam/e2e/internal/client"
)

var keptHeaders = []string{
	"Allow", "Cache-Control", "Content-Disposition", "Content-Type", "Location",
	"Referrer-Policy", "Retry-After", "WWW-Authenticate", "X-Content-Type-Options",
}

// answer is an HTTP response that a script goes on from.
type answer struct {
	client.Message
	Status int
	Header http.Header
}

// call sends a request such as "GET /", and holds its answer to the transcript.
func (s *script) call(who person, request string, body any, loose ...string) answer {
	s.Helper()
	method, path, _ := strings.Cut(request, " ")
	response := client.Must(who.Do(method, path, body))(s)
	name := who.name + ": " + request
	if text, is := body.(string); is && len(text) < 1000 {
		name += " " + text
	} else if body != nil && !is {
		name += " " + show(body)
	}
	s.expect(name, s.summary(response), loose...)
	return answer{client.Message{Raw: []byte(response.Body)}, response.Status, response.Header}
}

func (s *script) get(who person, paths ...string) {
	s.Helper()
	for _, path := range paths {
		s.call(who, "GET "+path, nil)
	}
}

// summary is what a program could rely on in a response.
func (s *script) summary(r *client.Response) client.Object {
	kept := client.Object{"status": r.Status}
	headers := client.Object{}
	for _, name := range keptHeaders {
		if value := r.Header.Get(name); value != "" {
			headers[name] = value
		}
	}
	if r.Header.Get("Content-Security-Policy") != "" {
		headers["Content-Security-Policy"] = "<a policy>"
	}
	for _, line := range r.Header.Values("Set-Cookie") {
		cookie := client.Must(http.ParseSetCookie(line))(s)
		if cookie.Name == "siam_token" {
			s.hide(cookie.Value, "token")
		}
		headers["Set-Cookie "+cookie.Name] = line
	}
	kept["headers"] = headers
	if body := s.content(r); body != nil {
		kept["body"] = body
	}
	return kept
}

var (
	htmlTag   = regexp.MustCompile(`<html[^>]*>`)
	attribute = regexp.MustCompile(` (lang|data-theme)="([^"]*)"`)
	recordTag = regexp.MustCompile(`(?m)^\[(\w+) "(.*)"\]\r?\n`)
)

// content reads a body into fields, so that it may gain some.
func (s *script) content(r *client.Response) any {
	kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	fields := client.Object{}
	switch {
	case r.Body == "" || r.Status/100 == 3:
		return nil
	case strings.HasSuffix(kind, "json"):
		return json.RawMessage(r.Body)
	case kind == "text/html":
		for _, found := range attribute.FindAllStringSubmatch(htmlTag.FindString(r.Body), -1) {
			fields[found[1]] = found[2]
		}
	case kind == "image/png":
		size := client.Must(png.DecodeConfig(strings.NewReader(r.Body)))(s)
		return fmt.Sprint(size.Width, "x", size.Height)
	case kind == "text/csv":
		text, marked := strings.CutPrefix(r.Body, "\ufeff")
		rows := client.Must(csv.NewReader(strings.NewReader(text)).ReadAll())(s)
		for i, row := range rows {
			for column, cell := range row {
				fields[fmt.Sprintf("%d,%d", i, column)] = cell
			}
		}
		fields["rows"], fields["byteOrderMark"] = len(rows), marked
	case recordTag.MatchString(r.Body):
		for _, found := range recordTag.FindAllStringSubmatch(r.Body, -1) {
			fields[found[1]] = found[2]
		}
		fields["moves"] = recordTag.ReplaceAllString(r.Body, "")
	case kind == "text/plain":
		return strings.SplitN(r.Body, "\n", 2)[0]
	default:
		return "<" + cmp.Or(kind, "bytes") + ">"
	}
	return fields
}
