package watch

import (
	"fmt"
	"image/gif"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

var timed = client.Object{"clock": client.Object{"initialMs": 600_000, "incrementMs": 5000}}

const online = `#screen[data-link="online"]`

func rematch(t *testing.T, table *client.Table) {
	t.Helper()
	client.Check(t, table.Players[0].Send(client.Object{"type": "offer", "kind": "rematch"}))
	client.Must(table.Players[1].Await("offered"))(t)
	client.Check(t, table.Players[1].Send(client.Object{"type": "accept", "kind": "rematch"}))
	client.Must(table.Players[1].Await("newGame"))(t)
	table.Players[0], table.Players[1] = table.Players[1], table.Players[0]
}

// clubSite serves a page of another site, and returns its address.
func clubSite(t *testing.T, body string) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><h1>Our club</h1>`, body)
	}))
	t.Cleanup(site.Close)
	return strings.Replace(site.URL, "127.0.0.1", "club.test", 1)
}

func TestAClubsSiteFramesAGameWithCookiesBlocked(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, timed)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/r/" + table.ID)
	ada.See(`#room[data-link="online"]`)
	ada.Tap(`[data-do="open-share"]`)
	ada.Screenshot("share")
	ada.Tap(`[data-do="elsewhere"]`)
	ada.See("#snippet")
	ada.Screenshot("share-elsewhere")
	snippet := browser.Eval[string](ada, `document.querySelector("#snippet").value`)
	if strings.Contains(snippet, table.ID) {
		t.Fatalf("the snippet holds the room's id: %s", snippet)
	}

	cy := browser.LaunchBlockingCookies(t).New(t, "Cy", browser.Desktop)
	cy.Go(s.URL + "/healthz") // A page may only load from hosts that its test has opened.
	cy.Go(clubSite(t, snippet))
	const text = `document.querySelector(%s).innerText`
	cy.InFrame("online", `document.querySelector("#screen").dataset.link`)
	cy.InFrame("SecurityError", `(() => { try { return localStorage } catch (error) { return error.name } })()`)
	cy.InFrame("Ada", text, "#seat-e")
	cy.InFrame("10:00", text, "#seat-r .clock")
	table.Play(quickWin[0])
	cy.InFrame("b1", `document.querySelector('.piece[data-piece="N"]').dataset.cell`)
	cy.InFrame("Bo to move", text, "#status")
	cy.Screenshot("framed")

	table.Play(quickWin[1:7]...)
	cy.InFrame("Ada threatens", text, "#remark")
	table.Play(quickWin[7:]...)
	cy.InFrame("Ada won", text, "#status")
	rematch(t, table)
	cy.InFrame("Bo", text, "#seat-e")
	cy.InFrame("1", text, "#seat-r .score")
}

func TestAPlayersOwnFrameGetsNoCommentary(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin[:7]...)
	frame := "/ws/embed/" + table.ID + "?with=commentary"
	player := client.Guest{URL: s.URL, Header: http.Header{"Cookie": {"siam_token=" + table.Guests[1].Token}}}
	own := client.Must(player.Dial(frame, client.State{}))(t)
	client.Must(client.Must(client.Guest{URL: s.URL}.Dial(frame, client.State{}))(t).Await("commentary"))(t)
	client.Check(t, own.Send(client.Object{"type": "ping"}))
	if first := client.Must(own.Await("commentary", "pong"))(t); first.Type != "pong" {
		t.Errorf("the player's browser gets %s", first)
	}
}

func TestOnlyWhatActsForNoGuestMayBeFramed(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	host, _ := partygoer.Open(t, s.URL)
	watch, party := watchIDOf(t, s.URL, table.ID), "/p/"+host.Party
	for path, framed := range map[string]bool{
		"/embed/" + table.ID: true, "/embed/" + watch: true, "/embed/nothing": true, "/stream/" + table.ID: true, "/tv/stream": true, party + "/stream": true,
		"/": false, "/r/" + table.ID: false, "/w/" + watch: false, "/tv": false, party: false, party + "/tv": false, "/nowhere": false,
	} {
		answer := get(t, client.Guest{URL: s.URL}, path)
		if refuses := strings.Contains(answer.Header.Get("Content-Security-Policy"), "frame-ancestors 'none'"); refuses == framed {
			t.Errorf("%s refuses frames: %t", path, refuses)
		}
		if framed && (answer.Header.Get("Set-Cookie") != "" || strings.Contains(answer.Body, table.ID) || strings.Contains(answer.Body, host.Party)) {
			t.Errorf("%s sets a cookie or reveals an id", path)
		}
	}

	ada := table.Guests[0]
	if strings.Contains(get(t, ada, "/embed/"+table.ID).Body, `"you"`) {
		t.Error("the embed knows a player")
	}
	conn := client.Must(ada.Join("embed/" + watch))(t)
	if conn.Move(quickWin[0]) == nil {
		t.Error("the embed's socket moves for a player")
	}
	poller := client.Must(ada.Poll("/ws/embed/" + watch + "/poll"))(t)
	if you := client.Must(poller.Await("snapshot"))(t).Field("you"); you != "" {
		t.Errorf("the embed's poll plays %q", you)
	}
	for _, query := range []string{"?delay=901", "?delay=soon"} {
		if answer := get(t, ada, "/stream/"+watch+query); answer.Status != http.StatusBadRequest || !strings.Contains(answer.Body, "from 0 to 900") {
			t.Errorf("%s answers %d", query, answer.Status)
		}
	}
}

func TestAFinishedGameIsSteppedThroughAndAnimated(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, timed)
	watch, anyone := watchIDOf(t, s.URL, table.ID), client.Guest{URL: s.URL}
	address := "/r/" + watch + "/games/1/game.gif"
	if answer := get(t, anyone, address); answer.Status != http.StatusNotFound || !strings.Contains(answer.Body, "still being played") {
		t.Errorf("a running game's GIF: %v", answer)
	}
	table.Play(quickWin...)
	rematch(t, table)
	if film, err := gif.DecodeAll(strings.NewReader(get(t, anyone, address).Body)); err != nil || len(film.Image) != len(quickWin)+1 {
		t.Errorf("the GIF lacks a frame for each position: %v", err)
	}

	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(s.URL + "/r/" + table.ID + "/games/1")
	cy.See("#review.done")
	cy.See(`#gif[href*="/games/1/game.gif"]`)
	cy.Tap("#embedding summary")
	cy.See("#snippet")
	cy.Screenshot("replay-embedding")
	cy.Use(browser.Phone.Sized(240, 320))
	cy.Go(browser.Eval[string](cy, `document.querySelector("#elsewhere a").href`))
	cy.See(online)
	cy.SeeText("#status", "Ada won")
	cy.Tap(`[data-step="first"]`)
	cy.SeeText("#status", "The start")
	cy.Tap(`[data-step="next"]`)
	board.SeeOn(cy, "#board", "...../...../.ooo./...../.N...")
	cy.Tap(`[data-step="last"]`)
	cy.Keys(kb.ArrowLeft + kb.ArrowLeft)
	cy.SeeText("#remark", "Ada threatens")
	if browser.Eval[bool](cy, `document.documentElement.scrollWidth > 240 || document.documentElement.scrollHeight > 320`) {
		t.Error("the smallest frame scrolls")
	}
}

func TestAStreamHoldsTheGameBack(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, timed)
	table.Play(quickWin[0])
	obs := browser.New(t, "The streamer", browser.Desktop.Sized(1920, 1080))
	obs.Go(s.URL + "/stream/" + table.ID + "?delay=900&transparent=1")
	obs.SeeText("#status", "The stream starts in")
	board.SeeOn(obs, "#board", "...../...../.ooo./...../.....")
	browser.WaitValue(obs, "rgba(0, 0, 0, 0)", `getComputedStyle(document.body).backgroundColor`)

	obs.Go(s.URL + "/stream/" + table.ID + "?delay=1&lang=fr")
	table.Play(quickWin[1:7]...)
	board.SeeOn(obs, "#board", table.State().Position.String())
	obs.SeeText("#status", "Au tour de Bo")
	obs.SeeNo("a, button:enabled")
	obs.Screenshot("stream")
}
