package room

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestAnEveningOfOffers(t *testing.T) {
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, client.Object{"clock": client.Object{"initialMs": 600_000, "incrementMs": 2000}})
	cy := person(t, "Cy", desktop)
	enter(cy, url)
	alternate(ada, bo, quickWin[:3]...)

	bo.See(board.Ready)
	ada.Tap(action("takeback"))
	bo.SeeText(status, "asks to take back a move")
	bo.Tap(action("accept"))
	board.See(cy, "....s/...../.ooo./...../.N...")

	fromMenu(bo, "pause")
	ada.Tap(action("accept"))
	cy.SeeText(status, "Paused")
	ada.SeeNo(".clock.running, " + board.Ready)
	ada.Tap(action("resume"))
	bo.Tap(action("accept"))
	ada.See("#seat-e .clock.running")

	ada.Tap(action("draw"))
	bo.Tap(action("decline"))
	ada.SeeText("#toast", "said no")
	fromMenu(bo, "draw")
	ada.Tap(action("accept"))
	cy.SeeText(status, "Draw by agreement")

	ada.Tap(action("rematch"))
	bo.Tap(action("rematch-accept"))
	bo.SeeText("#seat-e", "You")
	cy.SeeText("#seat-e", "Bo")
	board.Tap(bo, "@c1N")
	board.See(cy, "...../...../.ooo./...../..N..")

	ada.Tap(action("resign"))
	ada.TapText("dialog button", "Keep playing")
	ada.See(board.Ready)
	ada.Tap(action("resign"))
	ada.Tap(command("resign-sure"))
	bo.SeeText(status, "You won by resignation")
	cy.SeeText("#seat-e .score", "1½")
	cy.SeeText("#games", "Game 1: a draw")
	cy.See(`#games a[href$="/games/1"]`)
	bo.See(action("review") + `[href$="/games/2"]`)

	// Ada gives her seat to Cy, which starts a new series.
	fromMenu(ada, "stand")
	cy.Tap(action("sit-r"))
	bo.SeeText("#seat-r", "Cy")
	bo.SeeText(status, "Your move")
	browser.WaitValue(bo, "", `document.querySelector("#seat-e .score").textContent`)
}

func TestAFlagFalls(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, client.Object{"clock": client.Object{"initialMs": 1000}})
	ada := person(t, "Ada", phone)
	sit(ada, url, "e")
	bo := program(t, s, id, "r", "Bo")
	board.Tap(ada, "@b1N")
	reply(t, bo, 1, "@e5S")
	ada.SeeText(status, "won on time")
	ada.SeeText("#seat-e .clock", "0:00.0")
	ada.SeeNo(board.Ready)
}

func TestAWatchOnlyLinkOffersNoSeat(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada, cy := person(t, "Ada", desktop), person(t, "Cy", phone)
	sit(ada, url, "e")
	ada.Tap(command("open-share"))
	ada.Tap("#watch-only")
	ada.See("#share-watch input")
	enter(cy, browser.Eval[string](ada, `document.querySelector("#share-watch input").value`))
	cy.SeeText(status, "Waiting for someone to sit")
	cy.SeeNo(`[data-action^="sit"]`)
	if browser.Eval[bool](cy, `[...document.querySelectorAll("input")].some((field) => field.value.endsWith(%s))`, "/r/"+id) {
		t.Error("the watch-only page passes on a link that offers a seat")
	}
}

func TestASeatIsCarriedToAnotherDeviceOnce(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	laptop, mobile := person(t, "Ada", desktop), browser.New(t, "Ada's phone", phone)
	sit(laptop, url, "e")
	program(t, s, id, "r", "Bo")
	fromMenu(laptop, "carry")
	laptop.WaitFor(`document.querySelector("#carry-dialog[open] .qr")?.naturalWidth > 0`)
	link := browser.Eval[string](laptop, `document.querySelector("#carry-dialog input").value`)

	// A chat app's preview leaves the link good.
	_ = client.Must(client.Guest{URL: s.URL}.Do(http.MethodGet, link[strings.Index(link, "/r/"):], nil))(t)
	mobile.Go(link)
	mobile.Tap("#carry")
	mobile.SeeText("#seat-e", "You")
	laptop.SeeText("#toast", "Your seat has moved to another device")
	board.Tap(mobile, "@b1N")
	laptop.SeeText(status, "to move")
	laptop.SeeNo("dialog")

	laptop.Tolerate("403")
	laptop.Go(link)
	laptop.SeeText("h1", "The seat stays where it is")
}

func TestChatReactionsAndMute(t *testing.T) {
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, nil)
	cy := person(t, "Cy", desktop)
	enter(cy, url)
	board.Tap(ada, "@b1N")
	say := func(p *browser.Page, words string) {
		p.Fill("#chat-text", words)
		p.Tap("#chat-form button")
		p.SeeText("#chat", words)
	}

	cy.SeeText("#moves", "@b1N")
	say(cy, "push the rock")
	say(ada, "good luck")
	bo.SeeText("#toast", "good luck")
	bo.Tap("#talk-open.unread")
	bo.Tap(`[data-reaction="hello"]`)
	ada.SeeText("#chat", "Hello!")
	if strings.Contains(ada.Text("#chat"), "push the rock") {
		t.Error("a player reads a spectator's advice during the game")
	}

	ada.TapText(".speaker", "Bo")
	say(bo, "boo")
	browser.WaitValue(ada, 2, `[...document.querySelectorAll("#chat p")].filter((line) => line.textContent === "Bo muted").length`)
	ada.TapText(".speaker", "Bo")
	ada.SeeText("#chat", "boo")

	ada.Tap(action("resign"))
	ada.Tap(command("resign-sure"))
	ada.SeeText("#chat p:first-child", "push the rock")
	ada.Tap("#chat-mute")
	browser.WaitValue(ada, "Ada good luck", `document.querySelector("#chat").innerText.trim()`)
}

func TestALatecomerReadsALongChat(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	table := client.NewTable(t, s.URL, nil)
	for i := range 30 {
		client.Check(t, table.Players[0].Send(client.Object{"type": "chat", "text": fmt.Sprint("line ", i)}))
		client.Must(table.Players[0].Await("chat"))(t)
	}
	cy := person(t, "Cy", desktop)
	enter(cy, s.URL+"/r/"+table.ID)
	browser.WaitValue(cy, 30, `document.querySelectorAll("#chat p").length`)
	cy.SeeText("#chat p:first-child", "line 0")
	cy.SeeText("#chat p:last-child", "line 29")
}

func TestSoundVibrationTitleAndIconTellOfATurn(t *testing.T) {
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	bo := person(t, "Bo", phone)
	bo.OnLoad(`window.heard = { tones: 0, buzzes: 0 };
		window.AudioContext = class extends AudioContext { constructor() { super(); heard.inTap = navigator.userActivation.isActive; window.audio = this; } };
		window.OscillatorNode = class extends OscillatorNode { start(at) { heard.tones++; super.start(at); } };
		navigator.vibrate = () => ++heard.buzzes > 0;`)
	const signs = `document.title.includes("Your move") + " " + document.querySelector("link[rel=icon]").href.split("/").pop()`
	sit(bo, url, "r")
	bo.WaitFor(`heard.inTap && audio.state === "running"`)
	ada := program(t, s, id, "e", "Ada")
	bo.WaitFor(`heard.tones > 0 && heard.buzzes === 1`)
	browser.WaitValue(bo, "false icon.svg", signs)

	reply(t, ada, 0, "@b1N")
	browser.WaitValue(bo, "true icon-turn.svg", signs)
	bo.WaitFor(`heard.buzzes === 2`)

	fromMenu(bo, "sound")
	bo.Tap("#menu-dialog " + action("flip"))
	bo.See(".board[data-flipped]")
	before := browser.Eval[int](bo, `heard.tones + heard.buzzes`)
	board.Tap(bo, "@e5S")
	reply(t, ada, 2, "b1b2N")
	board.See(bo, "....s/...../.ooo./.N.../.....")
	browser.WaitValue(bo, before, `heard.tones + heard.buzzes`)
}
