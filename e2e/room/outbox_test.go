package room

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
)

const outboxIsEmpty = `!Object.keys(localStorage).some((key) => key.startsWith("siam.outbox."))`

// atTable seats Ada at a desktop, where the chat is in view, behind a network that the test can spoil.
func atTable(t *testing.T, onLoad string) (s *server.Server, network *proxy.Proxy, ada *browser.Page, bo *client.Conn) {
	s = server.Start(t)
	network = proxy.Start(t, s.Addr)
	id, _ := newRoom(t, s, nil)
	ada = person(t, "Ada", desktop)
	ada.OnLoad(onLoad)
	sit(ada, network.URL+"/r/"+id, "e")
	bo = program(t, s, id, "r", "Bo")
	ada.See(board.Ready)
	return s, network, ada, bo
}

func write(p *browser.Page, words string) {
	p.Fill("#chat-text", words)
	p.Tap("#chat-form button")
}

func loseSignal(network *proxy.Proxy) {
	network.BlackHole()
	network.Refuse()
}

// regainSignal also ends the lost connections, which a browser would try one by one.
func regainSignal(network *proxy.Proxy) {
	network.Cut()
	network.Heal()
}

func chatIs(t *testing.T, s *server.Server, id string, want ...string) {
	t.Helper()
	var snapshot struct{ Chat []struct{ Text string } }
	client.Check(t, client.Must(client.Guest{URL: s.URL}.Snapshot(id))(t).Decode(&snapshot))
	same := len(snapshot.Chat) == len(want)
	for i := 0; same && i < len(want); i++ {
		same = snapshot.Chat[i].Text == want[i]
	}
	if !same {
		t.Errorf("the chat is %v, want %v", snapshot.Chat, want)
	}
}

func TestWhatWentIntoADeadConnectionArrivesOnceFromReopenedTabs(t *testing.T) {
	s, network, ada, bo := atTable(t, "")
	url, id, second, third := ada.URL(), roomOf(ada), ada.NewTab(), ada.NewTab()
	loseSignal(network)
	write(ada, "good luck")
	ada.SeeText("#chat .unsent", "good luck")
	fromMenuAnyway(ada, "draw")
	board.Tap(ada, "@b1N")
	ada.SeeText("#chat .unsent", "Not confirmed yet")
	ada.Screenshot("outbox-waiting")
	ada.Go(s.URL + "/rules")

	// Both tabs find the requests before either can send them.
	regainSignal(network)
	for _, tab := range []*browser.Page{second, third} {
		tab.OnLoad(`window.WebSocket = class extends WebSocket { send(data) { if (window.released || !data.includes("requestId")) super.send(data); } }`)
		tab.Go(url)
		tab.See(pendingBoard)
		tab.SeeText("#chat .unsent", "good luck")
	}
	second.Run(`window.released = true`)
	third.Run(`window.released = true`)
	network.Cut()
	client.Must(bo.Await("offered"))(t)
	reply(t, bo, 1, "@e5S")
	for _, tab := range []*browser.Page{second, third} {
		board.See(tab, "....s/...../.ooo./...../.N...")
		tab.SeeNo("#chat .unsent")
		tab.WaitFor(outboxIsEmpty)
	}
	chatIs(t, s, id, "good luck")
}

// fromMenuAnyway is fromMenu for a page that may be offline.
func fromMenuAnyway(p *browser.Page, name string) {
	p.Tap(command("open-menu"))
	p.Tap("#menu-dialog " + action(name))
}

func TestALineWhoseAnswerWasLostIsNotRepeatedAfterARestartEvenWithNoStorage(t *testing.T) {
	s, network, ada, bo := atTable(t, `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("forbidden", "SecurityError"); } })`)
	network.Stall(proxy.ToClient)
	write(ada, "hello")
	client.Must(bo.Await("chat"))(t)
	ada.SeeText("#chat .unsent", "hello")
	s.Kill()
	s.Restart()
	regainSignal(network)
	ada.SeeNo("#chat .unsent")
	chatIs(t, s, roomOf(ada), "hello")
}

func TestALineThatWaitedTooLongComesBackWithItsText(t *testing.T) {
	s, network, ada, _ := atTable(t, "")
	loseSignal(network)
	write(ada, "<b>still there?</b>")
	ada.Run(`const now = Date.now; Date.now = () => now() + 120_000`)
	regainSignal(network)
	ada.SeeText("#toast", "did not reach the server in time")
	ada.Reload()
	ada.SeeText("#chat .unsent", "<b>still there?</b> Not sent")
	chatIs(t, s, roomOf(ada))
	ada.Use(phone)
	ada.Tap("#talk-open")
	ada.Screenshot("outbox-failed")
	for _, violation := range ada.Violations() {
		t.Error(violation)
	}

	ada.TapText("#chat button", "Send again")
	ada.SeeNo("#chat .unsent")
	chatIs(t, s, roomOf(ada), "<b>still there?</b>")
}

func TestAResignationThatWasHeldUpDoesNotLandInALaterPosition(t *testing.T) {
	_, network, ada, bo := atTable(t, "")
	board.Tap(ada, "@b1N")
	ada.SeeText(status, "Waiting for Bo")
	loseSignal(network)
	ada.Tap(action("resign"))
	ada.Tap(command("resign-sure"))
	reply(t, bo, 1, "@e5S")
	regainSignal(network)
	ada.SeeText("#toast", "position changed before this reached the server")
	ada.SeeText(status, "Your move")
	ada.WaitFor(outboxIsEmpty)
}
