package slow

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
)

func TestAPartyGuestIsToldWhenTheirGameIsCalled(t *testing.T) {
	s := start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := host.Bring("Ada")
	host.Bring("Bo")
	adas := s.subscribe(ada.Guest)
	host.Start("knockout")
	if notice := s.told(adas, "Your game is called: You play Bo. Come to the table."); notice.Path != "p/"+host.Party {
		t.Errorf("the notice leads to %q", notice.Path)
	}
	cy := s.person("Cy", phone)
	cy.Go(s.secure + "/p/" + host.Party)
	cy.SeeText("#notices", "Notify me")
	cy.Screenshot("slow-lobby")

	_, err := host.Try("configure", "settings", client.Object{"format": "knockout", "clock": threeDays["clock"]})
	if err == nil || !strings.Contains(err.Error(), "days a move") {
		t.Errorf("a party of days a move gets %v", err)
	}
}

// runWorker runs the worker's script against a stand-in for its scope, since no browser lets a test click a notification.
const runWorker = `async (source, payload) => {
	const did = [];
	let shown, tabs = [], pending;
	const self = {
		addEventListener: (type) => did.push("listens to " + type),
		registration: { scope: "https://siam.example/base/", showNotification: (title, options) => { shown = options; did.push(title) } },
		clients: { matchAll: async () => tabs, openWindow: (url) => did.push("opens " + url) },
	};
	source(self);
	const waitUntil = (promise) => pending = promise;
	self.onpush({ waitUntil, data: { json: () => JSON.parse(payload) } });
	for (const url of ["https://siam.example/base/", shown.data + "#x"]) {
		tabs = [{ url, focus: () => did.push("focuses") }];
		self.onnotificationclick({ waitUntil, notification: { ...shown, close() {} } });
		await pending;
	}
	return did.join(", ") + ("onfetch" in self ? ", fetches" : "");
}`

func TestTheWorkerShowsANoticeAndOpensItsGame(t *testing.T) {
	s := start(t)
	table := client.NewTable(t, s.URL, threeDays)
	bos := s.subscribe(table.Guests[1])
	client.Check(t, table.Players[1].Send(client.Object{"type": "invisible"}))
	client.Check(t, table.Players[1].Send(client.Object{"type": "ping"}))
	client.Must(table.Players[1].Await("pong"))(t)
	table.Play("@a1N")

	source := client.Must(table.Guests[1].Do("GET", "/service-worker.js", nil))(t).Body
	got := browser.Eval[string](s.person("Bo", phone), "("+runWorker+")((self) => {"+source+"}, %s)", string(bos.Next().Payload))
	if want := "listens to pushsubscriptionchange, Your move, opens https://siam.example/base/r/" + table.ID + ", focuses"; got != want {
		t.Errorf("the worker: %s\nwant: %s", got, want)
	}
}
