//go:build all && linux

// Package webkit_test plays the main stories in WebKit, the engine of Safari and of every browser on an iPhone.
// It is WebKitGTK with a mouse, on an insecure origin, so it shows nothing of touch or of iOS itself.
package webkit_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

const online = `#room[data-link="online"]`

// shortGame is won by the elephants.
var shortGame = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

func action(name string) string { return `[data-action="` + name + `"]` }

// TestStories starts two browsers once, since each start takes seconds: a wide one for Ada, and a narrow one for Bo.
func TestStories(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	display := startScreen(t)
	wide, narrow := startSession(t, display, s.URL, 0, 1280, 760), startSession(t, display, s.URL, 1300, 360, 720)
	t.Run("an error is noticed", func(t *testing.T) {
		p := person{session: wide, t: t}
		p.open(s.URL + "/rules")
		p.waitFor(`setTimeout(() => { throw new Error("on purpose"); })`)
		wait.For(t, "the error", func() bool { return len(wide.proxy.takeFaults()) > 0 })
	})
	for _, story := range []struct {
		name string
		tell func(t *testing.T, url string, ada, bo person)
	}{
		{"themes", bothThemes}, {"lesson", theLesson}, {"friends", twoFriends},
		{"computer", againstTheComputer}, {"replay", aReplay}, {"party", aPartyRound},
	} {
		t.Run(story.name, func(t *testing.T) { story.tell(t, s.URL, wide.person(t, "Ada"), narrow.person(t, "Bo")) })
	}
}

func bothThemes(_ *testing.T, url string, _, bo person) {
	const background = `getComputedStyle(document.body).backgroundColor === a`
	bo.open(url)
	bo.waitFor(`!isSecureContext && `+background, "rgb(245, 236, 220)")
	bo.look("light")
	bo.tap("#theme")
	bo.waitFor(background, "rgb(21, 32, 29)")
	bo.open(url + "/rules")
	bo.waitFor(background, "rgb(21, 32, 29)")
	bo.look("dark")
}

func theLesson(_ *testing.T, url string, _, bo person) {
	reach := func(step int) { bo.waitFor(`document.getElementById("progress").value === a`, step) }
	bo.open(url + "/learn")
	for i, move := range []string{"@c1E", "c1c2N", "c2x"} {
		reach(i)
		bo.play(move)
	}
	reach(3)
	bo.see(board.Ready, "")
	bo.tap(board.Cell("c3"), board.Button("push"))
	bo.look("push")
	for i, move := range []string{"c2x", "a1@", "c4x", "c3x"} {
		reach(4 + i)
		bo.tap("#next")
		bo.waitFor(`!document.querySelector(".moral")`)
		bo.play(move)
	}
	bo.tap(board.Button("anyway"))
	bo.see("#coach", "the rhinos win")
}

func playOut(elephants, rhinos person) {
	for ply, move := range shortGame {
		[]person{elephants, rhinos}[ply%2].play(move)
	}
	elephants.see("#status", "You won")
	rhinos.seePieces(".N..w/...../..oo./...../.....")
}

func twoFriends(_ *testing.T, url string, ada, bo person) {
	ada.open(url)
	ada.tap(`[value="friend"]`)
	ada.see(online, "")
	ada.look("waiting")
	bo.open(ada.read(`document.querySelector("#invite input").value`))
	bo.see(online, "")
	bo.tap(action("sit-r"))

	ada.fill("#chat-text", "good luck")
	ada.tap("#chat-form button")
	bo.see("#toast", "good luck")
	bo.tap("#talk-open")
	bo.fill("#chat-text", "you too")
	bo.tap("#chat-form button")
	ada.see("#chat", "you too")
	bo.look("chat")
	bo.tap("#talk-dialog .heading button")

	playOut(ada, bo)
	ada.look("over")
	bo.look("over")
	bo.tap(action("rematch"))
	ada.tap(action("rematch-accept"))
	bo.play("@c1N")
	ada.seePieces("...../...../.ooo./...../..N..")
	ada.do("/refresh", client.Object{})
	ada.play("@c5S")
	bo.seePieces("..s../...../.ooo./...../..N..")
}

func againstTheComputer(_ *testing.T, url string, ada, _ person) {
	ada.open(url)
	ada.tap(`[value="computer"]`)
	ada.see(board.Ready, "")
	from, to := ada.centre(board.Reserve, ""), ada.centre(board.Cell("a1"), "")
	ada.drag(from, ada.centre(board.Cell("c3"), ""), to)
	ada.tap(board.Facing("N"))
	ada.waitFor(`document.querySelectorAll("#moves li").length === 2`)
	ada.tap(action("hint"))
	ada.see(".board-hint > *", "")
	ada.look("hint")
	ada.tap(action("resign"), `[data-do="resign-sure"]`)
	ada.see("#status", "by resignation")
}

func aReplay(t *testing.T, url string, ada, _ person) {
	table := client.NewTable(t, url, nil)
	table.Play(shortGame...)
	ada.open(url + "/r/" + table.ID + "/games/1")
	ada.see("#review.done", "")
	ada.tap("#previous")
	ada.see("#headline", "4… e5W")
	ada.look("review")

	middle := ada.centre("#graph", "")
	left := middle
	left.X = await(ada, "the graph's edge", func(float64) bool { return true }, `document.getElementById("graph").getBoundingClientRect().left - 8`)
	ada.drag(middle, left)
	ada.seePieces("...../...../.ooo./...../.....")
	ada.play("@a1E")
	ada.see("#headline", "What if")
}

func aPartyRound(t *testing.T, url string, ada, bo person) {
	host, _ := partygoer.Open(t, url)
	for _, p := range []person{ada, bo} {
		p.open(host.Lobby())
		p.fill("#join input", p.name)
		p.tap("#join button")
		p.see("#turn", p.name)
	}
	bo.look("lobby")
	host.Start("knockout")
	for _, p := range []person{ada, bo} {
		p.tapText("#turn button", "eady")
	}
	ada.see(online, "")
	bo.see(online, "")
	if ada.read(`document.getElementById("room").dataset.near`) == "r" {
		ada, bo = bo, ada
	}
	playOut(ada, bo)
	ada.see("#turn", "You won the tournament")
	bo.see("#podium", ada.name)
	bo.look("podium")
}
