// Package views owns the HTML of the site. Its templ components take plain
// data, and touch neither rooms nor the store.
package views

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"

	"siam/static"
	"siam/views/link"
	"siam/views/text"
)

// The cookies in which static/js/header.js keeps a guest's choices. The server
// reads them, so a page is right from its first paint.
const (
	langCookie  = "siam_lang"
	themeCookie = "siam_theme"
)

// Page is what every page knows of the request that it answers.
type Page struct {
	Lang   text.Lang
	Base   link.Base
	Origin string // Scheme and host of links that are shared, such as "http://192.168.1.9:8080".
	Path   string // The route asked for, without Base.
	Theme  string // "light", "dark", or "" to follow the device.
	// Posted is the form that the page answers, if any, so that its fields come back as they were typed.
	Posted url.Values
	// Engaged, if set, reports whether a room or party other than the one named may call the guest.
	Engaged func(followed string) bool
}

// NewPage reads a request whose path no longer holds the base.
func NewPage(r *http.Request, base link.Base, origin string) Page {
	p := Page{Lang: LangOf(r), Base: base, Origin: origin, Path: r.URL.EscapedPath(), Posted: r.PostForm}
	if theme := cookie(r, themeCookie); theme == "light" || theme == "dark" {
		p.Theme = theme
	}
	return p
}

// LangOf is the language in which to answer a request.
func LangOf(r *http.Request) text.Lang {
	return text.Match(cookie(r, langCookie), r.Header.Get("Accept-Language"))
}

func cookie(r *http.Request, name string) string {
	if c, err := r.Cookie(name); err == nil {
		return c.Value
	}
	return ""
}

// T is a text in the page's language.
func (p Page) T(key string, pairs ...any) string { return p.Lang.T(key, pairs...) }

// URL is the address of a route, for a link within the site.
func (p Page) URL(segments ...string) string { return p.Base.Path(segments...) }

// Shared is the whole address of a route, for someone else to open.
func (p Page) Shared(segments ...string) string { return p.Origin + p.Base.Path(segments...) }

// Head is what the layout needs to know of a page.
type Head struct {
	Title       string   // Without the site's name. The home page has none.
	Preview     string   // The whole title of a link's preview, if it is not the page's.
	Description string   // The site's own, if empty.
	Image       string   // Whole address of the picture in a link's preview.
	Styles      []string // Sheets in css/ after tokens.css and base.css, such as "css/board.css".
	Script      string   // The page's module, such as "js/room/main.js".
	Texts       []string // Areas of the catalogue that its scripts use.
	Class       string   // Class of the body.
	Follows     string   // The room or party that the page follows itself, and so takes no calls from.
	Party       string   // The party whose lobby the page gives way to when its guest is called.
	Bare        bool     // No site header.
	Private     bool     // Search engines are asked to stay away.

	ManifestQuery string // Follows the manifest's address, such as "?code=x".
}

func (h Head) title() string {
	if h.Title == "" {
		return "Siam"
	}
	return h.Title + " · Siam"
}

func (h Head) previewTitle() string { return cmp.Or(h.Preview, h.title()) }

func (h Head) description(p Page) string {
	if h.Description == "" {
		return p.T("site.description")
	}
	return h.Description
}

// modules lists the scripts in the order that they run: texts come before
// the script that uses them.
func (h Head) modules(lang text.Lang) []string {
	var modules []string
	if !h.Bare {
		modules = append(modules, "js/header.js", "js/ui/send-once.js")
	}
	if h.Script == "" {
		return modules
	}
	var texts []string
	for _, area := range append([]string{"net"}, h.Texts...) {
		texts = append(texts, "text/"+lang.String()+"/"+area+".js")
	}
	return append(modules, static.Join(texts), h.Script)
}

// callsScript calls a guest back to their running games and parties.
const callsScript = "js/calls/main.js"

func (p Page) takesCalls(h Head) bool { return p.Engaged != nil && p.Engaged(h.Follows) }

func (h Head) styleSheet() string {
	return static.Join(append([]string{"css/tokens.css", "css/base.css"}, h.Styles...))
}

// preloads lists what the scripts import, so that it all comes in one round trip.
func (h Head) preloads() []string {
	imports := slices.Clone(link.Assets().Imports(h.Script))
	if !h.Bare {
		imports = append(imports, link.Assets().Imports("js/header.js")...)
	}
	slices.Sort(imports)
	return slices.Compact(imports)
}
