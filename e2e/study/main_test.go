// Package study_test follows a game after its end, and a board with no room behind
// it: replays, records, reviews, puzzles and the editor.
package study_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestMain(m *testing.M) { browser.Main(m) }

// shortGame is won by the elephants, who push a rock north while a rhino turns in its corner.
var shortGame = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

// Its positions, by the moves played.
const (
	atStart  = "...../...../.ooo./...../....."
	after3   = "....s/...../.ooo./.N.../....."
	after4   = "....w/...../.ooo./.N.../....."
	after5   = "....w/.o.../.Noo./...../....."
	after8   = ".o..w/.N.../..oo./...../....."
	atTheEnd = ".N..w/...../..oo./...../....."
)

// played starts a server on which Ada and Bo have played the short game, and returns its replay's address.
func played(t *testing.T) (*server.Server, *client.Table, string) {
	t.Helper()
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(shortGame...)
	client.Must(table.Players[game.Elephants].Await("ended"))(t)
	return s, table, s.URL + "/r/" + table.ID + "/games/1"
}

func value(p *browser.Page, selector string) string {
	return browser.Eval[string](p, "document.querySelector(%s).value", selector)
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is\n%v\nwant\n%v", what, got, want)
	}
}

func expectIn(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s lacks %q:\n%s", what, want, got)
	}
}
