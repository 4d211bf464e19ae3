package room

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestTwoFriendsPlayFromALinkWhileAThirdWatches(t *testing.T) {
	s := server.Start(t)
	ada, bo, cy := browser.New(t, "Ada", browser.Desktop), browser.New(t, "Bo", browser.Phone), person(t, "Cy", desktop)

	ada.Go(s.URL)
	ada.Tap(playFriend)
	ada.SeeText("#seat-e", "You")
	ada.WaitFor(`document.querySelector("#invite .qr").naturalWidth > 0`)
	link := browser.Eval[string](ada, `document.querySelector("#invite input").value`)
	if browser.Eval[bool](ada, `isSecureContext`) {
		t.Fatal("the story is meant to run on an insecure origin")
	}
	ada.Tap(action("rename-e"))
	ada.Fill("#rename-text", "Ada")
	ada.Tap("#rename-form button")

	bo.Go(link)
	bo.SeeText("#seat-e", "Ada")
	bo.Tap(action("sit-r"))
	bo.SeeText(status, "Waiting for Ada")
	ada.SeeNo("#invite")
	madeUp := bo.Text("#seat-r .name")
	ada.SeeText("#seat-r", madeUp)

	// Both enter, step, turn and push, and Ada withdraws. Her last push has Bo's rhino ahead of her elephant.
	moves := strings.Fields("@b1N @a2E @e5S a2b2N e5W @e1N e5@ b2x b1b2N e1W b2x e1N b3x")
	everyone, position := []*browser.Page{ada, bo}, game.Start()
	for ply, move := range moves {
		if ply == 5 {
			cy.Go(link)
			everyone = append(everyone, cy)
			ada.SeeText("#watchers", "1 watching") // a name that is given during play is held back
			cy.SeeNo(`[data-action^="sit"]`)
		}
		everyone[ply%2].SeeText(status, "Your move")
		board.Tap(everyone[ply%2], move)
		var err error
		position, _, err = game.Rules{}.Play(position, client.Must(game.ParseMove(move))(t))
		client.Check(t, err)
		for _, p := range everyone {
			board.See(p, position.String())
		}
	}

	ada.SeeText("#watchers", "1 watching: Cy")
	bo.SeeText(status, "You won: a rhino was nearest the rock")
	for _, p := range []*browser.Page{ada, cy} {
		p.SeeText(status, "won: a rhino was nearest the rock")
		p.SeeText(status, madeUp)
		if listed := strings.Fields(p.Text("#moves button")); !slices.Equal(listed, moves) {
			t.Errorf("%s's move list is %v", p.Name, listed)
		}
	}
}

func TestOpeningALinkTakesNoSeat(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	previewer := client.Guest{URL: s.URL}
	if page := client.Must(previewer.Do(http.MethodGet, "/r/"+id, nil))(t); !strings.Contains(page.Body, `property="og:image"`) {
		t.Error("the page offers no preview")
	}
	bo := person(t, "Bo", phone)
	enter(bo, url)
	bo.SeeText("#crowd", "1")
	if seats := client.Must(previewer.Snapshot(id))(t); seats.Field("seats", "e", "name")+seats.Field("seats", "r", "name") != "" {
		t.Errorf("a seat is taken: %s", seats)
	}
}

func TestTabsOfOneBrowserShareASeat(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada := person(t, "Ada", desktop)
	sit(ada, url, "e")
	second := ada.NewTab()
	enter(second, url)
	second.SeeText("#seat-e", "You")
	second.SeeNo(action("sit-r"))

	bo := program(t, s, id, "r", "Bo")
	board.Tap(second, "@b1N")
	reply(t, bo, 1, "@e5S")
	board.Tap(ada, "b1b2N")
	for _, tab := range []*browser.Page{ada, second} {
		board.See(tab, "....s/...../.ooo./.N.../.....")
	}
}

func TestABrowserThatLacksEveryOptionalFeaturePlays(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada := browser.New(t, "Ada", phone)
	ada.OnLoad(`
		delete window.Notification; delete window.AudioContext; delete Navigator.prototype.vibrate; delete AbortSignal.timeout;
		Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } });
		addEventListener("copy", ({ target }) => { window.copied = target.value; });`)
	sit(ada, url, "e")
	ada.Tap("#invite " + command("share"))
	ada.Tap("#name-skip")
	ada.SeeText("#toast", "Link copied")
	browser.WaitValue(ada, browser.Insecure(url), `window.copied`)

	bo := program(t, s, id, "r", "Bo")
	board.Tap(ada, "@b1N")
	reply(t, bo, 1, "@e5S")
	board.See(ada, "....s/...../.ooo./...../.N...")
}

func TestThePositionIsThereBeforeAnyScript(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin[:5]...)
	cy := browser.New(t, "Cy", phone)
	cy.DisableScripts()
	cy.Go(s.URL + "/r/" + strings.ToUpper(table.ID))
	if got, want := board.Pieces(cy), strings.Fields(table.State().Position.String())[0]; got != want {
		t.Errorf("the board shows %s, want %s", got, want)
	}
}

func TestNamesStayTextAndKeepToThemselves(t *testing.T) {
	const markup, hebrew = `</script><img src=x onerror=alert(1)>`, "שלום 12"
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada, bo := program(t, s, id, "e", markup), program(t, s, id, "r", "\u202e"+hebrew)
	cy := person(t, "Cy", desktop)
	enter(cy, url)
	cy.SeeText("#seat-e bdi", markup)
	cy.SeeText(status+" bdi", markup)
	reply(t, ada, 0, "@b1N")
	client.Check(t, bo.Send(client.Object{"type": "chat", "text": "<b>hi</b>"}))
	browser.WaitValue(cy, hebrew, `document.querySelector("#status bdi").textContent`)
	cy.SeeText("#chat bdi", "<b>hi</b>")
	if !strings.Contains(browser.Eval[string](cy, `document.title`), "\u2068"+hebrew+"\u2069") {
		t.Error("the title does not isolate the name")
	}
}

func TestAWrongAddressGetsAWayOn(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", phone)
	ada.Tolerate("404")
	for path, want := range map[string]string{"/r/abcdefghjk": "This room isn’t here", "/w/short": "This room isn’t here", "/nowhere": "There is no page here"} {
		if code := ada.Go(s.URL + path); code != http.StatusNotFound {
			t.Errorf("%s answers %d", path, code)
		}
		ada.SeeText("h1", want)
	}
	ada.TapText("button", "Play a friend")
	ada.See("#invite")
}

func TestANewcomerIsOfferedTheLessonAndToldOfVariants(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, client.Object{"rules": client.Object{"oneExit": true}})
	bo := browser.New(t, "Bo", phone)
	enter(bo, url)
	bo.SeeText("#terms", "withdraw an animal only once")
	bo.Tap(action("lesson"))
	bo.WaitFor(`location.pathname + location.search === %s`, "/learn?room="+id)

	bo.Run(`localStorage["siam.learned"] = "1"`)
	enter(bo, url)
	bo.SeeNo(action("lesson"))
}
