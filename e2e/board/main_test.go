// Package board_test tests the board itself in a real browser: its taps, drags
// and keys, what it shows and says, and the pages that teach the game.
package board_test

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestMain(m *testing.M) { browser.Main(m) }

// sitting is a room in which Ada has the elephants in a browser. Either side
// can also move through the protocol.
type sitting struct {
	*client.Table
	t   *testing.T
	url string
	ada *browser.Page
}

func sit(t *testing.T, device browser.Device, settings client.Object) *sitting {
	t.Helper()
	url := server.Start(t, "-rate-limit=false").URL
	s := &sitting{Table: client.NewTable(t, url, settings), t: t, url: url}
	s.ada = s.open("Ada", game.Elephants, device, url)
	return s
}

// open shows the room to the player of a side, in a new browser that reaches the server at url.
func (s *sitting) open(name string, side game.Side, device browser.Device, url string) *browser.Page {
	s.t.Helper()
	p := browser.New(s.t, name, device)
	browser.Call(p, network.SetCookie, network.SetCookieParams{Name: "siam_token", Value: s.Guests[side].Token, URL: browser.Insecure(url)})
	p.Go(url + "/r/" + s.ID)
	return p
}

// expect waits until the server holds n moves, and checks the last of them.
func (s *sitting) expect(n int, move string) client.State {
	s.t.Helper()
	state := client.Must(s.Players[game.Rhinos].AwaitState(move, func(state client.State) bool { return len(state.Moves) >= n }))(s.t)
	if got := state.Moves[n-1].String(); got != move {
		s.t.Fatalf("move %d is %s, want %s", n, got, move)
	}
	return state
}

// exchange has Ada make the elephants' moves by the means given, and a program answer for the rhinos.
func (s *sitting) exchange(play func(*browser.Page, string), moves string) {
	s.t.Helper()
	for _, move := range strings.Fields(moves) {
		state := s.State()
		if state.Position.Turn() == game.Elephants {
			play(s.ada, move)
		} else {
			s.Play(move)
		}
		board.See(s.ada, s.expect(len(state.Moves)+1, move).Position.String())
	}
}

// sentNoMove fails if Ada's page has sent a move.
func (s *sitting) sentNoMove() {
	s.t.Helper()
	for _, message := range s.ada.Sent() {
		if strings.Contains(message, `"type":"move"`) {
			s.t.Fatalf("the page sent %s", message)
		}
	}
}

// from is the settings of a room that starts from a position, with the elephants to move.
func from(pieces string) client.Object { return client.Object{"position": pieces + " e"} }

func tapAll(p *browser.Page, selectors ...string) {
	for _, selector := range selectors {
		p.Tap(selector)
	}
}

// seeTexts waits until the matches of a selector, shown or not, hold these texts.
func seeTexts(p *browser.Page, selector, texts string) {
	browser.WaitValue(p, texts, `[...document.querySelectorAll(%s)].map(e => e.textContent).join(" ")`, selector)
}

// seeCells waits until the matches of a selector stand on these cells, in alphabetical order.
func seeCells(p *browser.Page, selector, cells string) {
	browser.WaitValue(p, cells, `[...document.querySelectorAll(%s)].map(e => e.dataset.cell).sort().join(" ")`, selector)
}
