package board_test

import (
	"fmt"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// learn plays the lesson to its end, and calls look whenever it has said something new.
func learn(p *browser.Page, play func(*browser.Page, string), look func()) {
	reach := func(steps int) {
		browser.WaitValue(p, steps, `document.getElementById("progress").value`)
		// A missing text would show as its key.
		browser.WaitValue(p, false, `/(lesson|board)\.[a-z]/.test(document.body.innerText)`)
		look()
	}
	for i, move := range []string{"@c1E", "c1c2N", "c2x"} {
		reach(i)
		play(p, move)
	}
	reach(3)
	p.See(board.Ready)
	tapAll(p, board.Cell("c3"), board.Button("push"))
	for i, move := range []string{"c2x", "a1@", "c4x", "c3x"} {
		reach(4 + i)
		p.Tap("#next")
		p.SeeNo("#next")
		look()
		play(p, move)
	}
	reach(8)
}

func TestLessonIsPlayedToItsEndAndLeadsBack(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	bo := browser.New(t, "Bo", browser.Phone)
	bo.Go(s.URL + "/learn?room=" + table.ID)
	learn(bo, board.Tap, func() {})
	bo.SeeText("#coach", "the rhinos win")
	board.See(bo, "..n../..N../.o.o./...../.....")
	browser.WaitValue(bo, "1", `localStorage.getItem("siam.learned")`)

	bo.TapText("#finish", "Back to the game")
	browser.WaitValue(bo, "/r/"+table.ID, `location.pathname`)
}

func TestLessonFitsSmallScreensInEveryLanguage(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	for _, language := range []string{"en", "it", "fr"} {
		for _, device := range []browser.Device{browser.Phone, browser.Phone.Sized(640, 360)} {
			t.Run(fmt.Sprint(language, device.Width), func(t *testing.T) {
				device.ReducedMotion = true
				bo := browser.New(t, "Bo", device.In(language))
				bo.Go(s.URL + "/learn")
				learn(bo, board.Tap, func() {
					browser.WaitValue(bo, "", `[document.documentElement, ...document.querySelectorAll("#coach, .lesson-bar, .lesson-onward, .controls")]
						.filter(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1).map(e => e.className || e.tagName).join()`)
				})
			})
		}
	}
}

func TestLessonTakesBackAnotherMoveAndShowsTheWay(t *testing.T) {
	bo := browser.New(t, "Bo", browser.Desktop)
	bo.Go(server.Start(t).URL + "/learn")
	board.Keys(bo, "@a5S")
	bo.SeeText(board.Controls, "try the move that the arrow shows")
	board.See(bo, "...../...../.ooo./...../.....")
	seeCells(bo, ".hinted", "c1")
	learn(bo, board.Keys, func() {})
	bo.SeeText("#finish", "What next?")
}

func TestLessonLeadsOnlyToARoom(t *testing.T) {
	s := server.Start(t)
	bo := browser.New(t, "Bo", browser.Desktop)
	for query, want := range map[string]string{"room=ABCDEFGH23": "/r/abcdefgh23", "watch=abcdefgh23": "/w/abcdefgh23", "room=../rules": "/"} {
		bo.Go(s.URL + "/learn?" + query)
		browser.WaitValue(bo, want, `document.getElementById("leave").getAttribute("href")`)
	}
}

func TestRulesPageCreditsTheAuthorAndFitsAPhone(t *testing.T) {
	s := server.Start(t)
	for _, language := range []string{"en", "it", "fr"} {
		bo := browser.New(t, "Bo", browser.Phone.In(language))
		bo.Go(s.URL + "/rules")
		bo.SeeText("main", "Didier Dhorbait")
		bo.SeeText("main", "Ferti")
		board.SeeOn(bo, "#winner .board", "...../...../..Eno/...../.....")
		browser.WaitValue(bo, 360, `document.documentElement.scrollWidth`)
	}
}
