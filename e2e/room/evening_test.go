package room

import (
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// onePushAway is won by the elephants' b4x, after which their animal stands on b5.
const onePushAway = ".o.../.N.../..oo./...../..... e"

func resign(p *browser.Page) {
	p.Tap(command("open-menu"))
	p.Tap("#menu-dialog " + action("resign"))
	p.Tap(command("resign-sure"))
}

func TestAnEveningOfThreeFriendsAtOneTable(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, bo, url := seatedPair(t, s, client.Object{"position": onePushAway})
	cy := person(t, "Cy", phone)
	enter(cy, url)

	// Cy asks for the next game. The players learn who asked once theirs is over.
	cy.Tap(action("queue"))
	cy.SeeText("#toast", "You are next")
	ada.SeeText("#queue", "Next to play: Spectator")
	board.Tap(ada, "b4x")
	ada.SeeText("#queue", "Next to play: Cy")
	ada.SeeText("#next-note", "Cy is next")
	for _, p := range []*browser.Page{ada, bo, cy} {
		p.See(`.nearest[data-cell="b5"]`)
		p.SeeText("#series", "Ada 1 – 0 Bo")
	}
	bo.Screenshot("card-" + bo.Name)
	ada.Screenshot("card-" + ada.Name)

	// Bo would sooner have a rematch under other terms, and the offer finds Ada in the review.
	ada.Tap(action("review"))
	ada.SeeText("#turning-point", "No single move decided this game")
	bo.Tap("#other-terms")
	bo.Tap(`#rematch-form [value="boxed"]`)
	bo.Tap(`#rematch-form [name="clock"][value="10+5"]`)
	bo.Screenshot("form")
	bo.Tap("#rematch-form > button")
	ada.SeeText("#proposal", "may come in from the reserve by pushing")
	ada.SeeText("#proposal", "10 min, plus 5 s a move (before: No clock)")
	cy.SeeText("#proposal", "Bo proposes")
	ada.See("#chat")
	ada.Screenshot("review-and-offer")
	bo.Screenshot("offer")
	ada.Tap(action("rematch-accept"))
	ada.SeeNo("#review")
	ada.SeeText(".about", "by pushing")
	cy.SeeText("#seat-e .clock", "10:00")
	cy.Tap(".chip.variant")
	cy.SeeText("#terms-dialog", "by pushing")
	cy.Tap("#terms-dialog .heading button")

	// He loses again, and gives way.
	resign(bo)
	bo.SeeText("#series", "Bo 0 – 2 Ada")
	bo.TapText("#next-step", "Let Cy play")
	cy.SeeText(status, "Your move")
	bo.Tap(action("queue"))

	// Cy is new to the game, so Ada agrees to teach.
	fromMenu(cy, "teach-me")
	ada.SeeText(status, "Cy asks for hints and free takebacks")
	ada.Tap(action("accept"))
	bo.SeeText("#seat-e", "Learning")
	cy.See(action("hint"))
	board.Tap(cy, "@e1N")
	cy.SeeText("#commentary", "Cy misses a push that would have won")
	cy.Screenshot("teaching")
	fromMenu(cy, "takeback")
	cy.SeeText(status, "Your move")
	board.Tap(cy, "b4x")
	cy.SeeText(status, "You won")
	ada.TapText("#next-step", "Let Bo play")
	bo.SeeText("#seat-r", "You")
	cy.SeeNo(action("hint"))

	// Each game has kept its own rules.
	for game, boxed := range map[string]bool{"1": false, "2": true, "3": true} {
		record := client.Must(client.Guest{URL: s.URL}.Do(http.MethodGet, "/r/"+roomOf(ada)+"/games/"+game+"/record", nil))(t)
		if strings.Contains(record.Body, "[Rules") != boxed {
			t.Errorf("game %s has the record\n%s", game, record.Body)
		}
	}
}

func TestTheResultCardOutlastsAReloadAndReviewsAtTheTable(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin[:8]...)
	cy := person(t, "Cy", browser.Phone)
	cy.OnLoad(`addEventListener("copy", ({ target }) => { window.copied = target.value; })`)
	enter(cy, s.URL+"/r/"+table.ID)
	table.Play(quickWin[8])
	cy.SeeText("#banner", "won")
	cy.See(".nearest")
	cy.Screenshot("moment")

	cy.Reload()
	cy.See(`.nearest[data-cell="b5"]`)
	cy.See(".fallen")
	cy.SeeText("#series", "1 – 0")
	cy.SeeNo("#banner")
	cy.Tap("#share-game")
	browser.WaitValue(cy, cy.URL()+"/games/1", `window.copied`)

	cy.Tap(action("review"))
	cy.Tap(`#suggestion[data-kind="turning"]`)
	cy.SeeNo(".nearest")
	better := cy.Text(`#suggestion[data-kind="better"] b`)
	cy.Screenshot("review")
	cy.Tap("#suggestion")
	cy.SeeText("#headline", better+"?")
	cy.Screenshot("what-if")
	cy.Tap(action("live"))
	cy.TapText(action("review"), "Close the review")
	cy.SeeNo("#review")
	cy.See(".nearest")
}

func TestTheResultNamesThoseWhoPlayed(t *testing.T) {
	t.Parallel()
	ada, bo, _ := seatedPair(t, server.Start(t), client.Object{"position": onePushAway})
	board.Tap(ada, "b4x")
	bo.See("#series")
	fromMenu(ada, "stand")
	fromMenu(bo, "stand")
	bo.Tap(action("sit-e"))
	for range 2 {
		bo.SeeText("#seat-e", "You")
		bo.SeeText(status, "Ada won")
		bo.SeeText("#series", "Ada vs Bo")
		bo.Reload()
	}
	ada.SeeText(status, "You won")
}

func TestARefusalGoesWhenTheStateChanges(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	id, url := newRoom(t, s, nil)
	ada := person(t, "Ada", desktop)
	sit(ada, url, "e")
	bo := program(t, s, id, "r", "Bo")
	board.Tap(ada, "@b1N")
	reply(t, bo, 1, "@e5S")
	ada.SeeText(status, "Your move")
	board.Type(ada, "@c3N")
	ada.See(`.controls[data-tone="bad"]`)
	client.Check(t, bo.Send(client.Object{"type": "resign"}))
	client.Check(t, bo.Send(client.Object{"type": "offer", "kind": "rematch"}))
	ada.See(action("rematch-accept"))
	ada.See(action("review"))
	ada.SeeNo(`.controls[data-tone="bad"]`)
}

func TestAfterBeatingTheComputerTheNextLevelIsOneTap(t *testing.T) {
	t.Parallel()
	_, url := newRoom(t, server.Start(t), client.Object{"position": onePushAway})
	ada := person(t, "Ada", phone)
	sit(ada, url, "e")
	ada.Tap(action("computer"))
	ada.Tap(command("level-2"))
	board.Tap(ada, "b4x")
	ada.TapText("#next-step", "Play level 3")
	ada.SeeText("#seat-r", "Level 3")
	ada.SeeText(status, "Your move")

	// A slip in the form for other terms keeps the form open, with the reason.
	resign(ada)
	ada.Tap("#other-terms")
	ada.Tap(`#rematch-form [name="clock"][value="custom"]`)
	ada.Fill(`#rematch-form [name="minutes"]`, "9000")
	ada.Tap("#rematch-form > button")
	ada.SeeText("#rematch-error", "from 0.25 to 600")
}
