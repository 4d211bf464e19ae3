// Package watch tests the ways to show a game to people who take no part in it:
// watch-only links, frames on other sites, streams, channels and GIFs.
package watch

import (
	"regexp"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

func TestMain(m *testing.M) { browser.Main(m) }

// quickWin is a game that the elephants win by pushing the rock on b3 off the north edge.
var quickWin = []string{"@b1N", "@e5S", "b1b2N", "e5W", "b2x", "e5S", "b3x", "e5W", "b4x"}

var watchLink = regexp.MustCompile(`/w/([a-z2-7]{26})"`)

// watchIDOf finds a room's watch-only id where a player does: in the page's Share.
func watchIDOf(t *testing.T, url, room string) string {
	t.Helper()
	found := watchLink.FindStringSubmatch(get(t, client.Guest{URL: url}, "/r/"+room).Body)
	if found == nil {
		t.Fatal("the room's page has no watch-only link")
	}
	return found[1]
}

func get(t *testing.T, who client.Guest, path string) *client.Response {
	t.Helper()
	return client.Must(who.Do("GET", path, nil))(t)
}
