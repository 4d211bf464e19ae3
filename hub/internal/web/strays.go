package web

import (
	"net/http"
	"regexp"
	"strings"
	"unicode"
)

var (
	// pagePath matches as much of a path as could belong to a page's route.
	pagePath = regexp.MustCompile(`^[A-Za-z0-9/._-]*`)
	// querySpace matches the spaces and line breaks at the end of a query.
	querySpace = regexp.MustCompile(`(?i)(%20|%09|%0A|%0D|%C2%A0)+$`)
)

// withoutStrays returns a request without what its link picked up from the
// message that it was copied out of: a space, punctuation, an emoji or the next words.
func (s *Server) withoutStrays(r *http.Request) *http.Request {
	route, based := strings.CutPrefix(r.URL.Path, string(s.Base))
	if isForPrograms(route) || strings.HasPrefix(route, "/s/") {
		return r
	}
	kept := strings.TrimRight(pagePath.FindString(route), ".")
	strays := route[len(kept):]
	if strings.HasSuffix(kept, "/") && strings.ContainsFunc(strays, unicode.IsLetter) {
		return r // That is a last segment of its own, which names no page.
	}
	query := querySpace.ReplaceAllString(r.URL.RawQuery, "")
	if strays == "" && query == r.URL.RawQuery {
		return r
	}
	if based {
		kept = string(s.Base) + kept
	}
	meant := r.Clone(r.Context())
	meant.URL.Path, meant.URL.RawPath, meant.URL.RawQuery = kept, "", query
	return meant
}

func isForPrograms(path string) bool {
	return strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ws/")
}
