//go:build all && linux

package cluster

import (
	"slices"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

func TestABrowserSeesCloseCodesThroughAnotherNode(t *testing.T) {
	s := startSite(t)
	room := client.Must(client.Guest{URL: s.nodes[0].URL}.NewRoom(tenMinutes))(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.nodes[0].URL + "/")
	ada.OpenSocket("/ws/" + room)
	owner := s.owner(room)
	ada.Go(s.nodes[slices.IndexFunc(s.nodes, func(n *node) bool { return n != owner })].URL + "/")

	closed := ada.OpenSocket("/ws/" + room)
	ada.Run(`window.socket.send("a".repeat(20000))`)
	if code := closed(); code != 1009 {
		t.Errorf("the owner's 1009 arrives as %d", code)
	}
	closed = ada.OpenSocket("/ws/" + room)
	owner.kill()
	if code := closed(); code != 1012 {
		t.Errorf("the owner's death closes with %d", code)
	}
}
