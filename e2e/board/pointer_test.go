package board_test

import (
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/game"
)

// allActions has the elephants enter, turn, withdraw, step and push, and win.
const allActions = "@a1N @e5S a1E e5W a1@ e5S @b1W e5W b1b2N e5S b2x e5W b3x e5S b4x"

var hands = map[string]browser.Device{"finger": browser.Phone, "mouse": browser.Desktop}

func TestEveryActionByTaps(t *testing.T) {
	for name, device := range hands {
		t.Run(name, func(t *testing.T) {
			s := sit(t, device, nil)
			s.exchange(board.Tap, allActions)
			seeCells(s.ada, ".trail", "b4 b5")
			seeCells(s.ada, `.fallen[data-fall="N"]`, "b5")
		})
	}
}

func TestPickLightsWhatIsLegal(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../..o../.nN../N...."))
	s.ada.See(board.Ready)
	s.ada.Tap(board.Cell("c2"))
	seeCells(s.ada, `[data-light="dest"]`, "c1 d2")
	seeCells(s.ada, `[data-light="push"]`, "c3")
	s.ada.See(board.Button("push") + ":enabled")
	s.ada.See(board.Button("withdraw") + ":disabled")

	s.ada.Tap(board.Cell("a1"))
	seeCells(s.ada, `[data-light="dest"]`, "a2 b1")
	s.ada.See(board.Button("push") + ":disabled")
	s.ada.See(board.Button("withdraw") + ":enabled")

	s.ada.Tap(board.Cell("a2"))
	seeCells(s.ada, ".ghost", "a2")
	s.ada.Tap(board.Button("cancel"))
	seeCells(s.ada, `.ghost, [data-light="dest"]`, "")
	s.sentNoMove()
}

func TestStrayTapsSendNothing(t *testing.T) {
	s := sit(t, browser.Phone, from("..o../..N../.o.../....E/N...."))
	s.ada.See(board.Ready)
	for _, cell := range strings.Fields("a1 a1 a1 a2 a2 c4 c5 c5 c5 e2 e1 e1 b1 b1 c3") {
		s.ada.Tap(board.Cell(cell))
	}
	tapAll(s.ada, board.Cell("a1"), board.Reserve, board.Reserve)

	// The second tap of a double tap lands where the button was.
	for _, c := range []struct{ cell, button, stage string }{{"a1", "turn", "face"}, {"a1", "withdraw", "withdraw"}, {"c4", "push", "push"}} {
		s.ada.Tap(board.Cell(c.cell))
		at := s.ada.Centre(board.Button(c.button))
		s.ada.TapAt(at)
		s.ada.See(board.Controls + `[data-stage="` + c.stage + `"]`)
		s.ada.TapAt(at)
		s.ada.Tap(board.Button("cancel"))
	}
	s.sentNoMove()
	s.exchange(board.Tap, "a1E")
}

func TestFacingButtonsAreLargeAndClearOfTheBoard(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../.ooo./...../N...."))
	for _, device := range []browser.Device{browser.Phone, browser.Phone.Sized(640, 360), browser.Phone.Sized(1280, 800)} {
		s.ada.Use(device)
		s.ada.See(board.Ready)
		const frame = `JSON.stringify([".board-grid", ".controls"].map(s => document.querySelector(s).getBoundingClientRect()))`
		s.ada.Centre(board.Cell("a1"))
		before := browser.Eval[string](s.ada, frame)
		s.ada.Tap(board.Cell("a1"))
		last := s.ada.Centre(board.Button("turn"))
		s.ada.TapAt(last)
		s.ada.See(board.Facing("E"))

		browser.WaitValue(s.ada, "fine fine fine fine", `((grid, tap) => [...document.querySelectorAll("[data-facing]")].map(button => {
			const box = button.getBoundingClientRect();
			if (box.width < 44 || box.height < 44) return "small";
			if (box.right > innerWidth || box.bottom > innerHeight) return "off-screen";
			if (box.left < grid.right && box.right > grid.left && box.top < grid.bottom && box.bottom > grid.top) return "on-board";
			return tap.X >= box.left && tap.X <= box.right && tap.Y >= box.top && tap.Y <= box.bottom ? "under-finger" : "fine";
		}).join(" "))(document.querySelector(%s).getBoundingClientRect(), %s)`, board.Board, last)
		if after := browser.Eval[string](s.ada, frame); after != before {
			t.Errorf("at %d×%d the layout shifted from %s to %s", device.Width, device.Height, before, after)
		}
		s.ada.Tap(board.Button("cancel"))
	}
}

func TestDragAndFlick(t *testing.T) {
	for name, device := range hands {
		t.Run(name, func(t *testing.T) {
			s := sit(t, device, nil)
			s.exchange(board.Flick, "@b1E @e5S b1b2S e5W b2c2N e5S @a3W e5W")
		})
	}
}

func TestDropWithoutFlickAsksForTheFacing(t *testing.T) {
	s := sit(t, browser.Phone, from("...../...../.ooo./..N../N...."))
	s.ada.See(board.Ready)
	drag := func(from, to string) {
		a, b := s.ada.Centre(from), s.ada.Centre(to)
		const frame = 16 * time.Millisecond
		board.Gesture(s.ada, a, board.Stroke{To: browser.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2}, After: 10 * frame}, board.Stroke{To: b, After: frame})
	}
	drag(board.Cell("c2"), board.Cell("d2"))
	seeCells(s.ada, ".ghost", "d2")
	drag(board.Cell("c2"), board.Cell("c3"))
	s.ada.SeeText(board.Controls, "Strength 1 · 1 rock")
	drag(board.Cell("c2"), board.Cell("e4"))
	s.ada.See(board.Ready)
	s.sentNoMove()

	drag(board.Cell("a1"), board.Reserve)
	s.expect(1, "a1@")
}

func TestDraggingNeverScrolls(t *testing.T) {
	s := sit(t, browser.Phone, from("..S../...../.ooo./...../..N.."))
	s.ada.See(board.Ready)
	s.ada.Run(`document.documentElement.style.cssText = "height: 300vh; overflow: scroll";
		window.disturbed = [];
		for (const type of ["scroll", "pointercancel"]) addEventListener(type, () => disturbed.push(type), true)`)
	top := s.ada.Centre(board.Cell("e5"))
	for _, start := range []string{board.Cell("c1"), board.Cell("a1"), board.Cell("c3"), board.Reserve} {
		s.ada.Drag(s.ada.Centre(start), top)
	}
	s.ada.Centre(board.Cell("a1"))
	if got := browser.Eval[[]string](s.ada, `disturbed`); len(got) > 0 {
		t.Errorf("the page took the drags for itself: %v", got)
	}
}

func TestOwnMoveShowsAtOnceAsPending(t *testing.T) {
	s := sit(t, browser.Desktop, from("...../...../.ooo./..N../....."))
	network := proxy.Start(t, strings.TrimPrefix(s.url, "http://"))
	phone := s.open("Ada's phone", game.Elephants, browser.Phone, network.URL)
	phone.See(board.Ready)
	phone.Run(`window.pusher = document.querySelector('.piece[data-cell="c2"]')`)

	network.Stall(proxy.ToServer)
	board.Tap(phone, "c2x")
	board.SeeOn(phone, board.Board+"[data-pending]", "...../..o../.oNo./...../.....")
	phone.SeeText(board.Controls, "Sending your move")

	network.Heal()
	board.See(phone, "...../..o../.oNo./...../.....")
	browser.WaitValue(phone, "c3", `pusher.isConnected && pusher.dataset.cell`)
}

func TestRefusedMoveSlidesBackWithTheReason(t *testing.T) {
	s := sit(t, browser.Phone, client.Object{"position": "...../...../.ooo./..N../..... e"})
	s.ada.See(board.Ready)
	// The page offers only legal moves, so this one is spoiled on its way out.
	s.ada.Run(`const send = WebSocket.prototype.send;
		WebSocket.prototype.send = function (text) { send.call(this, text.replace("c2x", "@b2E")); };
		window.pusher = document.querySelector('.piece[data-cell="c2"]');
		window.way = [];
		new MutationObserver(() => way.at(-1) === pusher.dataset.cell || way.push(pusher.dataset.cell)).observe(pusher, {attributeFilter: ["data-cell"]})`)

	board.Tap(s.ada, "c2x")
	s.ada.SeeText(board.Controls, "an animal enters at the edge")
	board.See(s.ada, "...../...../.ooo./..N../.....")
	browser.WaitValue(s.ada, "c3 c2", `way.join(" ")`)
	s.exchange(board.Tap, "c2E")
}
