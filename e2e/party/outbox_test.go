package party_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
)

func TestCommandsArriveOnceThroughLostPacketsAndAReload(t *testing.T) {
	s := server.Start(t)
	network := proxy.Start(t, s.Addr)
	organiser, link := partygoer.Open(t, s.URL)
	host := browser.New(t, "the host", browser.Desktop)
	host.Go(network.URL + link[strings.Index(link, "/p/"):])

	// The first command arrives and its answer is lost. The second waits behind it.
	host.See("#add-bot button")
	network.Stall(proxy.ToClient)
	host.Tap("#add-bot button")
	organiser.Await("one computer", func(s partygoer.State) bool { return len(s.Members) == 1 })
	host.Run(`document.querySelector("#add-bot button").click()`)
	network.Refuse()
	network.Cut()
	host.SeeText("#toast", "Not confirmed yet")

	url, reopened := host.URL(), host.NewTab()
	host.Go(s.URL + "/rules")
	network.Heal()
	reopened.Go(url)
	reopened.WaitFor(`!Object.keys(localStorage).some((key) => key.startsWith("siam.outbox."))`)
	equal(t, "computers", len(organiser.State().Members), 2)
}
