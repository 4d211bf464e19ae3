// Package link builds every URL that a page holds, so that all of them honour
// the path under which the site is served.
package link

import (
	"net/url"
	"strings"
	"sync"

	"siam/static"
	"siam/views/text"
)

// Base is the path under which the site is served: "" or such as "/siam".
type Base string

// Path is the address of a route, from its segments, which it escapes.
// With none, it is the home page.
func (b Base) Path(segments ...string) string {
	if len(segments) == 0 {
		return string(b) + "/"
	}
	var path strings.Builder
	path.WriteString(string(b))
	for _, segment := range segments {
		path.WriteByte('/')
		path.WriteString(url.PathEscape(segment))
	}
	return path.String()
}

// Asset is the address of a static file, such as "css/base.css".
func (b Base) Asset(name string) string {
	return string(b) + "/s/" + Assets().Hash() + "/" + name
}

var assets = sync.OnceValue(func() *static.Assets { return static.New(text.Modules()) })

// Assets is the files that Asset points to, and the handler of /s/.
func Assets() *static.Assets { return assets() }
