package study_test

import (
	"html"
	"net/http"
	"net/url"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
)

func place(p *browser.Page, tool string, cells ...string) {
	p.Tap(`[name="tool"][value="` + tool + `"]`)
	for _, cell := range cells {
		p.Tap(board.Cell(cell))
	}
}

func TestAPositionFromTheEditorStartsARoom(t *testing.T) {
	const position = "...../....w/...../..Eo./..... r - 0"
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/editor")
	place(ada, "x", "b3", "c3", "d3")
	ada.SeeText("#fault", "a game needs one to three rocks, and this position has 0")
	place(ada, "o", "d2")
	place(ada, "e", "c2", "c2")
	place(ada, "r", "e4")
	ada.Tap(`[name="turn"][value="r"]`)
	expect(t, "the position's text", value(ada, "#position"), position)
	ada.Tap("#options summary")
	ada.Tap(`[name="preset"][value="crosses"]`)
	ada.See(`#board .block[data-cell="c1"]`)

	ada.WaitFor(`location.search.includes("blockedPlies")`)
	ada.Reload()
	board.See(ada, position)
	ada.Tap(`.ways [value="device"]`)
	ada.See("#room")
	board.See(ada, position)
	ada.See(`#board .block[data-cell="c5"]`)
	board.Tap(ada, "e4e5S")
	board.Tap(ada, "c2x")
	board.See(ada, "....s/...../...../...Eo/.....")
}

func TestTheEditorSaysWhyAPositionCannotBePlayed(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Desktop)
	ada.Go(s.URL + "/editor?rules=walls")
	place(ada, "r", "b2")
	ada.SeeText("#fault", "b2 cannot be blocked while a piece stands on it")
	ada.Fill("#position", "NNNNN/N..../.ooo./...../..... e")
	board.See(ada, "NNNNN/N..../.ooo./...../.....")
	ada.SeeText("#fault", "only five elephants, and this position has 6")
	ada.Tap(`.ways [value="friend"]`)
	ada.Fill("#position", "...../.ooo. e")
	ada.SeeText("#fault", "a position has 5 ranks")
	ada.Tap("#usual")
	board.See(ada, atStart)
	browser.WaitValue(ada, "", "fault.textContent")
}

func TestTheServerChecksTheEditorsFormAndGivesItBack(t *testing.T) {
	s := server.Start(t)
	for position, why := range map[string]string{
		"...../...../...../...../..... e - 0": "one to three rocks",
		"...../...../.oXo./...../..... e":     "“X” is not a piece",
	} {
		response, err := http.PostForm(s.URL+"/editor", url.Values{"position": {position}})
		sent := read(t, response, err)
		expect(t, "the status", sent.StatusCode, http.StatusBadRequest)
		expectIn(t, "the editor", html.UnescapeString(sent.text), why)
		expectIn(t, "the editor", sent.text, `value="`+position+`"`)
	}
	expectIn(t, "an editor with unknown rules", get(t, s.URL+"/editor?rules=castling").text, "No rule is called castling")
}

func TestAReplayIsPlayedOnAgainstTheComputer(t *testing.T) {
	_, _, replay := played(t)
	bo := browser.New(t, "Bo", browser.Desktop)
	bo.Go(replay + "?ply=4")
	bo.See(board.Ready)
	bo.Tap("#next")
	bo.Tap("#edit")
	bo.See("#editor")
	board.See(bo, after5)
	bo.Tap(`.ways [value="computer"]`)
	bo.SeeText("#seat-e .name", "Computer")
	board.Tap(bo, "@b5S")
	browser.WaitValue(bo, "7", `board.dataset.position.split(" ")[3]`)
}
