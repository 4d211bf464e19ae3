package hosting

import (
	"net/url"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// ownAddresses lists every address in a page that points at its own host.
const ownAddresses = `[...document.querySelectorAll("[href], [src], [action], meta[content^='http']")]
	.map(e => ({link: e.matches("a:not([download])"),
		url: new URL(["href", "src", "action", "content"].map(a => e.getAttribute(a)).find(v => v !== null), location)}))
	.filter(({url}) => url.port === location.port && url.protocol === location.protocol)
	.map(({link, url}) => ({link, path: url.pathname}))`

// staysUnder checks the addresses that a page holds and those that it has asked for. It returns its links.
func staysUnder(t *testing.T, p *browser.Page, base string) (links []string) {
	t.Helper()
	type address struct {
		Link bool
		Path string
	}
	addresses := browser.Eval[[]address](p, ownAddresses)
	for _, request := range p.Requests() {
		addresses = append(addresses, address{Path: client.Must(url.Parse(request.URL))(t).Path})
	}
	for _, a := range addresses {
		if !strings.HasPrefix(a.Path, base+"/") {
			t.Fatalf("%s leads to %s, outside %s", p.URL(), a.Path, base)
		}
		if a.Link {
			links = append(links, a.Path)
		}
	}
	return links
}

// playThrough is a whole game between two browsers, from the home page of a site that is shared as site.
func playThrough(t *testing.T, site string) (ada *browser.Page) {
	t.Helper()
	ada, bo := browser.New(t, "Ada", browser.Desktop), browser.New(t, "Bo", browser.Phone)
	ada.Go(site + "/")
	ada.Tap(`.ways button[value="friend"]`)
	ada.See("#invite")
	link := browser.Eval[string](ada, `document.querySelector("#invite input").value`)
	if link != ada.URL() || !strings.HasPrefix(link, site+"/r/") {
		t.Fatalf("Ada is at %s and shares %s", ada.URL(), link)
	}

	bo.Go(link)
	bo.See(`[data-action^="sit-"]`)
	players := []*browser.Page{ada, bo}
	if bo.Count(`[data-action="sit-e"]`) > 0 {
		players = []*browser.Page{bo, ada}
	}
	bo.Tap(`[data-action^="sit-"]:not([hidden])`)
	for ply, move := range strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x") {
		board.Tap(players[ply%2], move)
	}
	for _, p := range players {
		board.See(p, ".N..w/...../..oo./...../.....")
		p.SeeText("#status", "won")
		staysUnder(t, p, client.Must(url.Parse(site))(t).Path)
	}
	return ada
}

func TestEveryAddressHonoursTheBasePath(t *testing.T) {
	const base = "/games/siam"
	s := server.Start(t, "-base-path", base)
	origin := browser.Insecure(s.URL)
	ada := playThrough(t, origin+base)
	if cookie := cookieOf(t, client.Guest{URL: s.URL + base}); cookie.Path != base+"/" {
		t.Errorf("the cookie is %s", cookie)
	}

	// Ada follows every link from her finished game, but no further than two numbered pages of a kind.
	unseen := append(staysUnder(t, ada, base), base+"/games", base+"/p")
	seen, kinds := map[string]bool{}, map[string]int{}
	for ; len(unseen) > 0; unseen = unseen[1:] {
		path := unseen[0]
		kind := strings.TrimRight(path, "0123456789")
		if seen[path] || kinds[kind] == 2 {
			continue
		}
		seen[path] = true
		kinds[kind]++
		if status := ada.Go(origin + path); status != 200 {
			t.Errorf("%s answers %d", path, status)
		}
		unseen = append(unseen, staysUnder(t, ada, base)...)
	}
	for _, path := range []string{"/", "/rules", "/learn", "/editor", "/import", "/puzzles"} {
		if !seen[base+path] {
			t.Errorf("no link leads to %s", path)
		}
	}
	ada.Go(origin + base + "/r/aaaaaaaaaa")
	staysUnder(t, ada, base)
}
