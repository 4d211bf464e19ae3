// Package room tells stories of people at a table, through the real pages in a real browser.
package room

import (
	"path"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestMain(m *testing.M) { browser.Main(m) }

const (
	playFriend = `.ways [value="friend"]`
	status     = "#status"
)

// Phones here skip animations, which a test would only wait for.
var (
	desktop = browser.Device{Width: 1280, Height: 800, ReducedMotion: true}
	phone   = browser.Device{Width: 360, Height: 640, Touch: true, ReducedMotion: true}
)

// quickWin is a game that the elephants win by pushing the rock on b3 off the north edge.
var quickWin = []string{"@b1N", "@e5S", "b1b2N", "e5W", "b2x", "e5S", "b3x", "e5W", "b4x"}

func action(name string) string { return `[data-action="` + name + `"]` }

func command(name string) string { return `[data-do="` + name + `"]` }

// person is someone who has played before, and goes by their name.
func person(t *testing.T, name string, device browser.Device) *browser.Page {
	p := browser.New(t, name, device)
	p.OnLoad(`localStorage["siam.name"] ??= "` + name + `"; localStorage["siam.played"] = "1"`)
	return p
}

// enter opens a room's page, and waits until it has caught up.
func enter(p *browser.Page, url string) {
	p.Go(url)
	connected(p)
}

func connected(p *browser.Page) { p.See(`#room[data-link="online"]`) }

func sit(p *browser.Page, url, side string) {
	enter(p, url)
	p.Tap(action("sit-" + side))
	p.SeeText("#seat-"+side, "You")
}

// fromMenu taps something in the room's menu.
func fromMenu(p *browser.Page, name string) {
	connected(p)
	p.Tap(command("open-menu"))
	p.Tap("#menu-dialog " + action(name))
}

func newRoom(t *testing.T, s *server.Server, settings client.Object) (id, url string) {
	t.Helper()
	id = client.Must(client.Must(client.NewGuest(s.URL))(t).NewRoom(settings))(t)
	return id, s.URL + "/r/" + id
}

// seatedPair is Ada at a desktop with the elephants, and Bo on a phone with the rhinos.
func seatedPair(t *testing.T, s *server.Server, settings client.Object) (ada, bo *browser.Page, url string) {
	_, url = newRoom(t, s, settings)
	ada, bo = person(t, "Ada", desktop), person(t, "Bo", phone)
	sit(ada, url, "e")
	sit(bo, url, "r")
	return ada, bo, url
}

// program seats a client of the public protocol, for a side that needs no browser.
func program(t *testing.T, s *server.Server, id, side, name string) *client.Conn {
	t.Helper()
	conn := client.Must(client.Must(client.NewGuest(s.URL))(t).Join(id))(t)
	t.Cleanup(conn.Close)
	client.Check(t, conn.Sit(side, name))
	return conn
}

// reply has a program move once the game has reached a ply.
func reply(t *testing.T, conn *client.Conn, ply int, move string) {
	t.Helper()
	client.Must(conn.AwaitState("its turn", func(s client.State) bool { return len(s.Moves) == ply }))(t)
	client.Check(t, conn.Move(move))
}

// alternate plays moves by turns, starting with first.
func alternate(first, second *browser.Page, moves ...string) {
	for _, move := range moves {
		board.Tap(first, move)
		first, second = second, first
	}
}

func roomOf(p *browser.Page) string { return path.Base(p.URL()) }
