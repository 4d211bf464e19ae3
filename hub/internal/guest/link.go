package guest

import (
	"net/url"
	"strings"
)

// ReadLink finds the id in an id or in any link to a room or a party.
func ReadLink(text string) (id string, ok bool) {
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		link, err = url.Parse("//" + strings.TrimSpace(text)) // 192.168.1.5:8080/r/…
	}
	if err != nil {
		return "", false
	}
	segments := strings.Split(link.Opaque+link.Path, "/")
	for i := len(segments) - 1; i > 0; i-- {
		if route := segments[i-1]; route == "r" || route == "w" || route == "p" {
			return ReadPlace(segments[i])
		}
	}
	return ReadPlace(link.Path)
}
