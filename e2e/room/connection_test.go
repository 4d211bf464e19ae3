package room

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

const pendingBoard = ".board[data-pending]"

// behindProxy seats Ada on a phone whose network the test can spoil, against a program.
func behindProxy(t *testing.T, settings client.Object) (s *server.Server, network *proxy.Proxy, ada *browser.Page, bo *client.Conn) {
	s = server.Start(t)
	network = proxy.Start(t, s.Addr)
	id, _ := newRoom(t, s, settings)
	ada = person(t, "Ada", phone)
	sit(ada, network.URL+"/r/"+id, "e")
	bo = program(t, s, id, "r", "Bo")
	ada.See(board.Ready)
	ada.Run(`window.neverReloaded = true`)
	t.Cleanup(func() {
		if !t.Failed() && !browser.Eval[bool](ada, `Boolean(window.neverReloaded)`) {
			t.Error("the page was reloaded")
		}
	})
	return s, network, ada, bo
}

func storedMoves(t *testing.T, s *server.Server, id string) string {
	t.Helper()
	var snapshot struct{ Moves []string }
	client.Check(t, client.Must(client.Guest{URL: s.URL}.Snapshot(id))(t).Decode(&snapshot))
	return strings.Join(snapshot.Moves, " ")
}

func TestAGameSurvivesARestartWithAMovePending(t *testing.T) {
	s := server.Start(t)
	ada, bo, _ := seatedPair(t, s, client.Object{"clock": client.Object{"initialMs": 600_000}})
	alternate(ada, bo, quickWin[:3]...)
	ada.SeeText(status, "Waiting for Bo") // or the kill may leave her move unconfirmed too
	bo.See(board.Ready)
	bo.Run(`window.neverReloaded = true`)

	s.Kill()
	ada.SeeText(status, "Reconnecting…")
	board.Tap(bo, quickWin[3])
	bo.See(pendingBoard)
	bo.SeeText(status, "Your move is not confirmed")
	s.Restart()

	alternate(ada, bo, quickWin[4:6]...)
	ada.See(board.Ready)
	s.Stop()
	s.Restart()
	alternate(ada, bo, quickWin[6:]...)
	bo.SeeText(status, "an elephant was nearest the rock")
	bo.WaitFor(`window.neverReloaded`)
	if got := storedMoves(t, s, roomOf(ada)); got != strings.Join(quickWin, " ") {
		t.Errorf("the game went %s", got)
	}
}

func TestAMoveMadeOfflineIsSentOnReturn(t *testing.T) {
	_, network, ada, bo := behindProxy(t, nil)
	ada.SetOffline(true)
	network.Refuse()
	network.Cut()
	ada.SeeText(status, "Reconnecting…")
	board.Tap(ada, "@b1N")
	ada.See(pendingBoard)
	ada.SeeText(status, "Your move is not confirmed")

	network.Heal()
	ada.SetOffline(false)
	reply(t, bo, 1, "@e5S")
	board.See(ada, "....s/...../.ooo./...../.N...")
	ada.SeeText(status, "Your move")
}

func TestAMoveIntoADeadSocketIsPlainToSeeAndThenSent(t *testing.T) {
	_, network, ada, bo := behindProxy(t, nil)
	network.BlackHole()
	network.Refuse()
	board.Tap(ada, "@b1N")
	ada.SeeText(status, "Your move is not confirmed")
	network.Heal()
	reply(t, bo, 1, "@e5S")
	board.See(ada, "....s/...../.ooo./...../.N...")
}

func TestATabWokenFromSleepCatchesUp(t *testing.T) {
	_, network, ada, bo := behindProxy(t, nil)
	board.Tap(ada, "@b1N")
	ada.SeeText(status, "Waiting for Bo")
	ada.Sleep()
	network.BlackHole()
	reply(t, bo, 1, "@e5S")
	ada.Wake()
	board.See(ada, "....s/...../.ooo./...../.N...")
	ada.See(board.Ready)
}

func TestAnUnconfirmedMoveIsNotPlayedAgainAfterATakeback(t *testing.T) {
	s, network, ada, bo := behindProxy(t, nil)
	id, second := roomOf(ada), ada.NewTab()
	enter(second, s.URL+"/r/"+id)

	network.Stall(proxy.ToClient)
	board.Tap(ada, "@b1N")
	second.SeeText(status, "Waiting for Bo")
	fromMenu(second, "takeback")
	client.Must(bo.Await("offered"))(t)
	client.Check(t, bo.Send(client.Object{"type": "accept", "kind": "takeback"}))
	second.See(board.Ready)

	network.Cut()
	network.Heal()
	board.See(ada, "...../...../.ooo./...../.....")
	board.Tap(ada, "@a1E")
	client.Must(bo.AwaitState("a move", func(s client.State) bool { return len(s.Moves) > 0 }))(t)
	if got := storedMoves(t, s, id); got != "@a1E" {
		t.Errorf("the game went %s", got)
	}
}

// cutter closes the page's socket at each move that it sends and each message
// that it gets, the first time that one comes by. It either loses the message,
// or lets it through first.
const cutter = `{
	const loses = %t, seen = new Set();
	window.cuts = [];
	const cutsAt = (data) => {
		const { type, v, at, ply } = JSON.parse(data);
		const key = [type, v, at, ply].join();
		return type !== "pong" && !seen.has(key) && seen.add(key) && cuts.push(type);
	};
	window.WebSocket = class extends WebSocket {
		constructor(address) {
			super(address);
			this.addEventListener("message", (event) => {
				if (!cutsAt(event.data)) return;
				if (loses) event.stopImmediatePropagation();
				this.close();
			});
		}
		send(data) {
			const cut = data.includes('"move"') && cutsAt(data);
			if (!cut || !loses) super.send(data);
			if (cut) this.close();
		}
	};
}`

func TestACutAtEveryMessageInTurnLeavesEveryoneOnOneBoard(t *testing.T) {
	for name, loses := range map[string]bool{"lost": true, "delivered": false} {
		t.Run(name, func(t *testing.T) {
			s := server.Start(t)
			ada, bo, url := seatedPair(t, s, nil)
			cy := person(t, "Cy", desktop)
			everyone := []*browser.Page{ada, bo, cy}
			for _, p := range everyone {
				p.OnLoad(fmt.Sprintf(cutter, loses))
				p.Go(url)
			}
			alternate(ada, bo, quickWin...)
			for _, p := range everyone {
				p.SeeText(status, "an elephant was nearest the rock")
				board.See(p, ".N..w/...../..oo./...../.....")
				browser.WaitValue(p, len(quickWin), `document.querySelectorAll("#moves li").length`)
				browser.WaitValue(p, len(quickWin), `cuts.filter((type) => type === "moved").length`)
			}
			browser.WaitValue(ada, 5, `cuts.filter((type) => type === "move").length`)
			if got := storedMoves(t, s, roomOf(ada)); got != strings.Join(quickWin, " ") {
				t.Errorf("the game went %s", got)
			}
		})
	}
}

func TestClocksAgreeThoughADevicesOwnIsWrong(t *testing.T) {
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, client.Object{"clock": client.Object{"initialMs": 600_000}})
	bo.OnLoad(`{
		const True = Date, wrong = () => True.now() + 7_230_500;
		window.Date = class extends True { constructor(...a) { super(...(a.length ? a : [wrong()])); } static now = wrong; };
	}`)
	alternate(ada, bo, quickWin[:2]...)
	enter(bo, url)

	// Each page notes the true time at which it first shows each reading.
	for _, p := range []*browser.Page{ada, bo} {
		p.See("#seat-e .clock.running")
		p.Run(`window.shownAt = {};
			const clock = document.querySelector("#seat-e .clock");
			new MutationObserver(() => { shownAt[clock.textContent] ??= performance.timeOrigin + performance.now(); }).observe(clock, { childList: true });`)
	}
	wait.For(t, "two readings that both show within 250 ms", func() bool {
		bos, agreed := browser.Eval[map[string]float64](bo, `shownAt`), 0
		for reading, at := range browser.Eval[map[string]float64](ada, `shownAt`) {
			if math.Abs(bos[reading]-at) < 250 {
				agreed++
			}
		}
		return agreed >= 2
	})
}

func TestAPlayerSeesTheirOpponentLeaveAndReturn(t *testing.T) {
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, nil)
	bo.Go(s.URL + "/healthz") // On a page with scripts he would still be here.
	ada.SeeText("#seat-r", "Away")
	bo.Go(url)
	ada.SeeNo("#seat-r.away")
}

func TestAPageSaysWhenItsRoomIsGone(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	cy := person(t, "Cy", phone)
	cy.Tolerate("404")
	enter(cy, url)
	s.Stop()
	if _, stderr, code := server.Run(t, "delete", "-data", s.Data, id); code != 0 {
		t.Fatal(stderr)
	}
	s.Restart()
	cy.SeeText(status, "This room no longer exists")
	cy.See(action("home"))
}
