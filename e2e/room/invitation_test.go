package room

import (
	"html"
	"image/png"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

const shareInvitation = `#invite [data-do="share"]`

// preview is what a chat app shows for a link.
type preview struct{ title, description, picture string }

func previewOf(t *testing.T, s *server.Server, route string) preview {
	t.Helper()
	app := client.Guest{URL: s.URL}
	page := client.Must(app.Do(http.MethodGet, route, nil))(t).Body
	field := func(name string) string {
		found := regexp.MustCompile(`property="og:` + name + `" content="([^"]*)"`).FindStringSubmatch(page)
		if found == nil {
			t.Fatalf("%s has no og:%s", route, name)
		}
		return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(html.UnescapeString(found[1]))
	}
	// A server on loopback shares its address on the LAN if it has one.
	picture := client.Must(app.Do(http.MethodGet, "/"+strings.SplitN(field("image"), "/", 4)[3], nil))(t).Body
	if size := client.Must(png.DecodeConfig(strings.NewReader(picture)))(t); size.Width != 1200 || size.Height != 630 {
		t.Errorf("the picture of %s is %d by %d", route, size.Width, size.Height)
	}
	return preview{field("title"), field("description"), picture}
}

// firstTimer has no name yet, and notes what is copied.
func firstTimer(t *testing.T, name string) *browser.Page {
	p := browser.New(t, name, phone)
	p.OnLoad(`addEventListener("copy", ({ target }) => { window.copied = target.value; })`)
	return p
}

func TestAdaIsAskedHerNameOnceAndHerLinkInvitesInIt(t *testing.T) {
	s := server.Start(t)
	ada := firstTimer(t, "Ada")
	ada.Go(s.URL)
	ada.Tap(`[name="preset"][value="walls"]`)
	ada.Tap(`[name="clock"][value="5+3"]`)
	ada.Tap(playFriend)
	connected(ada)
	route := "/r/" + roomOf(ada)
	nameless := previewOf(t, s, route)
	if nameless.title != "You’re invited to Siam" {
		t.Errorf("a made-up name gives the title %q", nameless.title)
	}

	// She closes the question, which shares nothing, and then answers it from the bar's Share.
	ada.Tap(shareInvitation)
	ada.Tap("#name-dialog .heading button")
	ada.SeeNo("#name-dialog")
	browser.WaitValue(ada, true, `window.copied === undefined`)
	ada.Tap(command("open-share"))
	ada.Tap("#share-play " + command("share"))
	ada.Fill("#name-text", "Ada <3")
	ada.Tap("#name-share")
	ada.WaitFor(`window.copied?.endsWith(%s)`, route)
	ada.SeeText("#seat-e", "Ada <3")

	named := previewOf(t, s, route)
	if named.title != "Ada <3 invites you to Siam" || named.picture == nameless.picture ||
		!strings.HasPrefix(named.description, "Walls rules. 5 min, plus 3 s a move. b2, ") {
		t.Errorf("the preview says %q and %q, or has the nameless picture", named.title, named.description)
	}
	if watching := previewOf(t, s, "/w/"+roomOf(ada)); strings.Contains(watching.title, "invite") {
		t.Errorf("the watch-only link says %q", watching.title)
	}
	for _, device := range []browser.Device{phone, desktop} {
		bo := browser.New(t, "Bo", device)
		enter(bo, s.URL+route)
		bo.SeeText("#inviter", "invites you to Siam")
		bo.SeeText("#inviter", "Ada <3")
		bo.SeeText("#terms", "5 min, plus 3 s a move")
	}

	// Safari wipes a site's storage after a week away.
	ada.WaitFor(`fetch(location.href).then((answer) => answer.text()).then((page) => page.includes('"ownName":true'))`)
	ada.Go(s.URL)
	ada.Run(`localStorage.clear()`)
	ada.Tap(playFriend)
	ada.SeeText("#seat-e", "Ada <3")
	connected(ada)
	ada.Tap(shareInvitation)
	ada.SeeText("#toast", "Link copied")
}

func TestSkippingTheNameSharesAndIsRemembered(t *testing.T) {
	s := server.Start(t)
	ada := firstTimer(t, "Ada")
	ada.Go(s.URL)
	ada.Tap(playFriend)
	connected(ada)
	ada.Tap(shareInvitation)
	ada.Tap("#name-skip")
	ada.SeeText("#toast", "Link copied")
	if title := previewOf(t, s, "/r/"+roomOf(ada)).title; title != "You’re invited to Siam" {
		t.Errorf("a skipped name gives the title %q", title)
	}

	ada.WaitFor(`fetch(location.href).then((answer) => answer.text()).then((page) => page.includes('"unasked":false'))`)
	ada.Run(`localStorage.clear()`)
	ada.Reload()
	connected(ada)
	ada.Tap(shareInvitation)
	ada.SeeText("#toast", "Link copied")
}

func TestTheHomePageAndAPartyHavePreviewPictures(t *testing.T) {
	s := server.Start(t)
	host := client.Must(client.NewGuest(s.URL))(t)
	pictures := map[string]bool{previewOf(t, s, "/").picture: true}
	for _, title := range []string{"Club night", "Zoë’s birthday 🎉", "", "将棋の夜"} {
		var party struct{ ID string }
		client.Check(t, host.Call(http.MethodPost, "/api/parties", client.Object{"title": title}, &party))
		pictures[previewOf(t, s, "/p/"+party.ID).picture] = true
	}
	if len(pictures) != 4 {
		t.Errorf("%d pictures differ; only a title that the font lacks should look like no title", len(pictures))
	}
	if answer := client.Must(host.Do(http.MethodGet, "/p/aaaaaaaaaa/preview.png", nil))(t); answer.Status != http.StatusNotFound {
		t.Errorf("no party's picture has status %d", answer.Status)
	}
}

func TestScrollingPastAListedBoardIsNotWatching(t *testing.T) {
	s := server.Start(t)
	ada, _, url := seatedPair(t, s, client.Object{"listed": true})
	cy, di := person(t, "Cy", desktop), person(t, "Di", desktop)
	wait.For(t, "the listed room", func() bool {
		cy.Go(s.URL)
		return cy.Count(`#listed [data-state="live"]`) == 1
	})
	cy.Centre("#listed a")
	board.Tap(ada, "@b1N")
	board.SeeOn(cy, "#listed .board", "...../...../.ooo./...../.N...")

	enter(di, url)
	di.SeeText("#watchers", "1 watching: Di")
	ada.SeeText("#watchers", "1 watching")
}
