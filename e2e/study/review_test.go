package study_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

// giveaway starts with a win in one for the elephants, who push the wrong rock and hand the game over.
const giveaway = `[Position "...../...Eo/...../..Eeo/..... e"] 1. c2x`

func TestAGameAgainstTheComputerIsPlayedAndReviewed(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL)
	ada.Tap(`.ways [value="computer"]`)
	ada.See("#room")
	id := ada.URL()[strings.LastIndex(ada.URL(), "/")+1:]
	watcher := client.Must(client.Guest{URL: s.URL}.Join(id))(t)
	defer watcher.Close()

	// Ada only turns one elephant in a corner, so the computer has to win.
	for ply := 0; ; ply += 2 {
		state := client.Must(watcher.AwaitState("Ada's turn", func(s client.State) bool {
			return s.Result != nil || len(s.Moves) == ply && s.Position.Ply() == ply && hasThreeRocks(s.Position)
		}))(t)
		if state.Result != nil {
			break
		}
		board.See(ada, state.Position.String())
		board.Tap(ada, idleMove(state.Position).String())
	}

	ada.See(`[data-action="review"]`)
	ada.Go(browser.Eval[string](ada, `document.querySelector('[data-action="review"]').href`))
	ada.See("#review.done")
	ada.SeeText("h1", "against Computer, level 1")
	ada.SeeText("#verdict", "Rhinos won")
	ada.SeeText("#turning-point", "The turning point")
	ada.Tap(`#suggestion[data-kind="turning"]`)
	ada.See(`#moves [aria-current="true"][data-judgement]`)
	better := ada.Text(`#suggestion[data-kind="better"] b`)
	expectIn(t, "the turning point", ada.Text("#turning-point"), "("+better+")")
	ada.Tap("#suggestion")
	ada.SeeText("#headline", better+"?")
	ada.See("#resume")
}

func hasThreeRocks(p game.Position) bool { return strings.Count(p.String(), "o") == 3 }

// idleMove turns an animal if there is one, and otherwise enters one.
func idleMove(p game.Position) game.Move {
	moves := game.Rules{}.AppendMoves(nil, p)
	for _, action := range []game.Action{game.ActionTurn, game.ActionEnter} {
		for _, m := range moves {
			if m.Action() == action {
				return m
			}
		}
	}
	return moves[0]
}

func TestTheReviewFindsTheGiveawayAndTheWinThatWasThere(t *testing.T) {
	s := server.Start(t)
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(paste(t, s, giveaway).Request.URL.String())
	cy.SeeText("#turning-point", "pushes a rock off, but loses: the nearest animal facing that way is a rhino.")
	cy.SeeText("#turning-point", "Better than 1. c2x: elephant on d4 pushes 1 piece east (d4x).")
	cy.SeeText("#judgement", "Blunder")
	cy.SeeText("#moves a", "??")
	cy.SeeText("#tally-e", "0 mistakes, 1 blunder")
	cy.SeeText("#tally-r", "No mistakes")

	cy.Tap("#suggestion")
	board.See(cy, "...../....E/...../..Eeo/.....")
	cy.SeeText("#detail", "The rock falls, and the elephants win.")
	cy.SeeNo(board.Ready)
	cy.Keys(kb.Escape)
	cy.SeeText("#headline", "The start")
}

func TestAReplayTellsEachMoveInWordsFirst(t *testing.T) {
	s := server.Start(t)
	cy := browser.New(t, "Cy", browser.Phone)
	replay := paste(t, s, `[Elephants "Ada"] [Rhinos "Bo"] `+strings.Join(shortGame, " ")).Request.URL
	replay.RawQuery = "ply=8"
	cy.Go(replay.String())
	cy.SeeText("#remark", "Ada can win now by pushing the rock on b5 off.")
	cy.See(".board-remark .arrow")
	cy.Keys(kb.Home)
	cy.Keys(kb.ArrowRight)
	cy.SeeText("#remark", "Elephant enters at b1, facing north.")
	cy.SeeNo(".board-remark *")
}

func TestTheGraphIsASlider(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(replay)
	cy.See("#review.done")
	middle := cy.Centre("#graph")
	move := browser.Eval[float64](cy, "graph.clientWidth") / float64(len(shortGame))
	at := func(ply int) browser.Point { return browser.Point{X: middle.X + (float64(ply)-4.5)*move, Y: middle.Y} }
	cy.TapAt(at(3))
	board.See(cy, after3)
	cy.Drag(at(3), at(4), at(6), at(8))
	board.See(cy, after8)

	board.TabTo(cy, "#graph")
	cy.Keys(kb.ArrowDown + kb.ArrowUp + kb.ArrowLeft + kb.ArrowRight)
	browser.WaitValue(cy, "8", `graph.ariaValueNow`)
	browser.WaitValue(cy, "4… e5W. The elephants can win in one move", `graph.ariaValueText`)
}

func TestAReviewThatFailsCanBeAskedForAgain(t *testing.T) {
	_, _, replay := played(t)
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.OnLoad(`{
		const real = fetch;
		window.fetch = (url, options) => url.endsWith("/reviews") && !window.mended ? Promise.reject(new TypeError()) : real(url, options);
	}`)
	cy.Go(replay)
	cy.SeeText("#turning-point", "No review yet")
	cy.Tap("#previous")
	board.See(cy, after8)
	cy.Run("window.mended = true")
	cy.Tap("#review-again")
	cy.See("#review.done .dot")
}
