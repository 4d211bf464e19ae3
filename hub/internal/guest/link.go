package guest

import (
	"net/url"
	"strings"
)

// ReadLink finds the id in an id or in any link to a room or a party.
func ReadLink(text string) (id string, ok bool) { return ReadPlace(NamedIn(text)) }

// NamedIn returns what stands in a link in the place of an id, or else its whole path.
func NamedIn(text string) string {
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		link, err = url.Parse("//" + strings.TrimSpace(text)) // 192.168.1.5:8080/r/…
	}
	if err != nil {
		return ""
	}
	segments := strings.Split(link.Opaque+link.Path, "/")
	for i := len(segments) - 1; i > 0; i-- {
		if route := segments[i-1]; route == "r" || route == "w" || route == "p" || route == "embed" || route == "stream" {
			return segments[i]
		}
	}
	return link.Path
}
