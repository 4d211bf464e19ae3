package room

import (
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func loadedPolling(p *browser.Page) bool {
	return slices.ContainsFunc(p.Requests(), func(r browser.Request) bool { return strings.Contains(r.URL, "/poll.js") })
}

func TestAWholeGameThroughAProxyThatNeverCompletesAnUpgrade(t *testing.T) {
	s := server.Start(t, "-base-path", "/siam")
	hanging, stripping := proxy.Start(t, s.Addr), proxy.Start(t, s.Addr)
	hanging.SetUpgrades(proxy.Hang)
	stripping.SetUpgrades(proxy.Strip)
	maker := client.Must(client.NewGuest("http://" + s.Addr + "/siam"))(t)
	id := client.Must(maker.NewRoom(client.Object{"listed": true, "clock": client.Object{"initialMs": 600_000}}))(t)
	ada, bo, cy := person(t, "Ada", desktop), person(t, "Bo", phone), person(t, "Cy", desktop.Sized(1280, 2000))
	sit(ada, hanging.URL+"/siam/r/"+id, "e")
	sit(bo, stripping.URL+"/siam/r/"+id, "r")
	cy.Go(stripping.URL + "/siam/")

	alternate(ada, bo, quickWin[:4]...)
	ada.See(board.Ready)
	s.Stop()
	s.Restart()
	alternate(ada, bo, quickWin[4:]...)
	for _, p := range []*browser.Page{ada, bo} {
		p.SeeText(status, "an elephant was nearest the rock")
		browser.WaitValue(p, len(quickWin), `document.querySelectorAll("#moves li").length`)
		if sent := p.Sent(); len(sent) > 0 {
			t.Errorf("a WebSocket carried %s", sent)
		}
	}
	cy.SeeText("#listed", "won")
	bo.Close()
	ada.SeeText("#seat-r", "Away")
}

func TestAPageMovesToAWebSocketInMidGameAndNobodyNotices(t *testing.T) {
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	network.SetUpgrades(proxy.Strip)
	id, url := newRoom(t, s, nil)
	ada, bo := person(t, "Ada", phone), person(t, "Bo", desktop)
	sit(ada, network.URL+"/r/"+id, "e")
	sit(bo, url, "r")
	watcher := client.Must(client.Guest{URL: s.URL}.Join(id + "?with=presence"))(t)
	t.Cleanup(watcher.Close)
	ada.Run(`window.links = new Set();
		const room = document.querySelector("#room");
		new MutationObserver(() => links.add(room.dataset.link)).observe(room, { attributes: true });`)

	alternate(ada, bo, quickWin[:2]...)
	network.SetUpgrades(proxy.Pass)
	alternate(ada, bo, quickWin[2:4]...)
	ada.WaitFor(`!localStorage["siam.polling"]`)
	alternate(ada, bo, quickWin[4:]...)
	ada.SeeText(status, "an elephant was nearest the rock")
	browser.WaitValue(ada, len(quickWin), `document.querySelectorAll("#moves li").length`)
	wait.For(t, "the last move to go by WebSocket", func() bool { return strings.Contains(strings.Join(ada.Sent(), ""), "b4x") })

	if links := browser.Eval[string](ada, `[...links].filter((link) => link !== "online").join()`); links != "" {
		t.Errorf("Ada's page was %s", links)
	}
	for _, m := range watcher.Messages() {
		if m.Type == "presence" && m.Field("seats", "e", "here") != "true" {
			t.Errorf("Ada was away: %s", m)
		}
	}
	if !loadedPolling(ada) || loadedPolling(bo) {
		t.Error("Ada's page, and not Bo's, should have loaded the script for polling")
	}
}

func TestMoreTabsThanABrowserHasConnectionsAllKeepUp(t *testing.T) {
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	network.SetUpgrades(proxy.Strip)
	table := client.NewTable(t, s.URL, nil)
	tabs := []*browser.Page{person(t, "Cy", phone)}
	for range 6 {
		tabs = append(tabs, tabs[0].NewTab())
	}
	for _, tab := range tabs {
		enter(tab, network.URL+"/r/"+table.ID)
	}
	table.Play(quickWin[:2]...)
	for _, tab := range tabs {
		board.See(tab, table.State().Position.String())
	}
}
