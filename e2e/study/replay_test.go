package study_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestAReplayStepsByFingerAndLinksToAnyMove(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(replay)
	board.See(cy, atTheEnd)
	cy.SeeText("#verdict", "Elephants won: an elephant was nearest the rock.")

	cy.Tap("#previous")
	board.See(cy, after8)
	cy.SeeText("#headline", "4… e5W")
	cy.SeeNo("#verdict")
	cy.Tap("#first")
	board.See(cy, atStart)
	cy.TapText("#moves a", "b1b2N")
	board.See(cy, after3)
	cy.Tap("#next")
	board.See(cy, after4)
	browser.WaitValue(cy, "?ply=4", "location.search")
	cy.Tap("#copy")
	cy.SeeText("#copied", "Link copied")

	di := browser.New(t, "Di", browser.Desktop)
	di.Go(value(cy, "#link"))
	board.See(di, after4)
	di.SeeText(`#moves [aria-current="true"]`, "e5W")
}

func TestAHeldButtonRunsThroughTheGame(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(replay + "?ply=5")
	cy.See(board.Ready)
	at := cy.Centre("#next")
	cy.Press(at)
	board.See(cy, atTheEnd)
	cy.Release(at)
	cy.See(`#next[aria-disabled="true"]`)
}

func TestAReplayStepsByKeyAndFlips(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(replay + "?ply=4")
	cy.See(board.Ready)
	for _, step := range []struct{ key, position string }{
		{kb.ArrowRight, after5}, {kb.End, atTheEnd}, {kb.ArrowRight, atTheEnd}, {kb.ArrowLeft, after8}, {kb.Home, atStart},
	} {
		cy.Keys(step.key)
		board.See(cy, step.position)
	}

	expect(t, "the order of the seats", cy.Text(".study-seat bdi"), "Bo\nAda")
	cy.Keys("f")
	cy.See("#board[data-flipped]")
	expect(t, "the order of the flipped seats", cy.Text(".study-seat bdi"), "Ada\nBo")
}

func TestAReplayNeedsNoScript(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.DisableScripts()
	cy.Go(replay + "?ply=4")
	expect(t, "the board", board.Pieces(cy), after4)
	expect(t, "the headline", cy.Text("#headline"), "2… e5W")
	cy.Run(`document.querySelector("#next").click()`)
	board.See(cy, after5)
}

func TestLinesOfForceWarnOfTheFallingRock(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(replay + "?ply=8")
	cy.See(board.Ready)
	expect(t, "the lines before they are asked for", cy.Count(".board-forces *"), 0)
	cy.Tap("#forces")
	cy.SeeText(".board-warning", "elephants")
	cy.Reload()
	cy.See(".board-forces .arrow")
	cy.Tap("#forces")
	cy.SeeNo(".board-forces .arrow")
}

func TestWhatIfIsPrivateAndLeadsBack(t *testing.T) {
	s, table, replay := played(t)
	before := table.State().V
	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(replay + "?ply=3")
	board.Tap(cy, "e5W")
	board.See(cy, after4)
	cy.SeeNo("#resume") // that move is the game's own

	board.Tap(cy, "@c1N")
	cy.SeeText("#headline", "What if 3. @c1N?")
	back := cy.Centre("#resume")
	cy.See(`#suggestion[aria-disabled="false"]`)
	expect(t, "the way back, once the engine has answered", cy.Centre("#resume"), back)
	board.Tap(cy, "@b5S")
	board.See(cy, ".s..w/...../.ooo./.N.../..N..")
	cy.Tap("#previous")
	board.See(cy, "....w/...../.ooo./.N.../..N..")
	cy.Tap("#next")
	cy.SeeText("#headline", "What if 3… @b5S?")
	cy.Tap("#resume")
	board.See(cy, after4)

	expect(t, "the room's version", client.Must(client.Guest{URL: s.URL}.Snapshot(table.ID))(t).V, before)
}

func TestARunningGameHasNoReplayButItsPastOnesDo(t *testing.T) {
	s, table, replay := played(t)
	for _, player := range table.Players {
		client.Check(t, player.Send(client.Object{"type": "offer", "kind": "rematch"}))
	}
	ada := table.Players[game.Elephants]
	client.Must(ada.Await("newGame"))(t)

	cy := browser.New(t, "Cy", browser.Desktop)
	second := strings.TrimSuffix(replay, "1") + "2"
	cy.Go(second)
	expect(t, "where a running game leads", cy.URL(), browser.Insecure(s.URL+"/r/"+table.ID))

	client.Check(t, ada.Send(client.Object{"type": "resign"}))
	client.Must(ada.Await("ended"))(t)
	cy.Go(second)
	cy.SeeText("#verdict", "Elephants won by resignation.")
	cy.SeeText("h1", "Bo against Ada")
	cy.Tap(`#games a[aria-current="false"]`)
	board.See(cy, atTheEnd)

	expect(t, "the status of a game to come", cy.Go(strings.TrimSuffix(replay, "1")+"3"), http.StatusNotFound)
	cy.SeeText("main", "its games go from 1 to 2")
}

func TestAReplayOutlastsARestartAndAMangledLink(t *testing.T) {
	s, _, replay := played(t)
	s.Restart()
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(replay + "?ply=4).")
	board.See(cy, atTheEnd)
	cy.SeeText(".notice", "a move that this game doesn’t have")
}

func TestTheStudyPagesKeepToTheBasePath(t *testing.T) {
	s := server.Start(t, "-base-path", "/siam")
	root := "http://" + s.Addr + "/siam"
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(root + "/import")
	cy.Fill("#record", strings.Join(shortGame, " "))
	cy.Tap("#send")
	cy.See("#review.done")
	for _, page := range []string{cy.URL(), root + "/editor", root + "/puzzles", root + "/import"} {
		cy.Go(page)
		astray := browser.Eval[[]string](cy, `[...document.querySelectorAll("[href], [src], [action]")]
			.map(e => new URL(e.href ?? e.src ?? e.action).pathname).filter(path => !path.startsWith("/siam/"))`)
		if len(astray) > 0 {
			t.Errorf("%s points outside its base path: %q", page, astray)
		}
	}
}
