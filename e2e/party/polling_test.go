package party_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
)

func TestARoundThroughAProxyThatNeverCompletesAnUpgrade(t *testing.T) {
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	network.SetUpgrades(proxy.Hang)
	organiser, link := partygoer.Open(t, s.URL)
	lobby := network.URL + "/p/" + organiser.Party
	host, wall := browser.New(t, "the host", browser.Desktop), browser.New(t, "the wall", projector)
	host.Go(network.URL + link[strings.Index(link, "/p/"):])
	wall.Go(lobby + "/wall")
	ada, bo := join(t, lobby, "Ada", browser.Phone), join(t, lobby, "Bo", browser.Phone)
	host.SeeText("#people", "Bo")

	organiser.Start("knockout")
	ada.Tap("#ready")
	bo.Tap("#ready")
	players := seated(ada, bo)
	wall.See(".tile .board")
	host.SeeText("#people", "playing")
	playOut(players)
	organiser.Await("the end", partygoer.State.Finished)
	wall.SeeText("#podium .place-1", players[0].Name)
	for _, p := range []*browser.Page{host, wall, ada, bo} {
		equal(t, "messages by WebSocket", len(p.Sent()), 0)
	}
}
