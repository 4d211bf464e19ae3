package room

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

const customRules = `[name="preset"][value="custom"]`

func blocked(cell string) string { return `[name="blocked"][value="` + cell + `"]` }

func TestTheFourWaysInAreAboveTheFold(t *testing.T) {
	s := server.Start(t)
	for _, language := range []string{"en", "it", "fr"} {
		p := browser.New(t, "Ada", phone.In(language))
		p.Go(s.URL)
		for _, device := range []browser.Device{p.Device, p.Device.Sized(640, 360)} {
			p.Use(device)
			browser.WaitValue(p, 4, `[...document.querySelectorAll(".ways .button")].filter((way) => way.getBoundingClientRect().bottom <= innerHeight).length`)
		}
		p.Close()
	}
}

func TestTheOptionsMakeTheRoomThatWasAskedFor(t *testing.T) {
	s := server.Start(t)
	ada := person(t, "Ada", desktop)
	ada.Tolerate("400")
	ada.Go(s.URL)
	ada.Tap(`[name="preset"][value="crosses"]`)
	ada.SeeText(`[data-preset="crosses"]`, "c1 and c5 are blocked")
	ada.SeeNo(".cell-picker")
	ada.Tap(customRules)
	ada.See(blocked("c1") + ":checked")
	ada.Tap(`[name="entryPush"]`)
	ada.Tap(blocked("a1"))
	ada.Tap("#options summary")
	ada.Tap(`[name="side"][value="r"]`)
	ada.Tap(`[name="clock"][value="custom"]`)
	ada.Fill(`[name="minutes"]`, "7,5")
	ada.Tap(`[name="odds"]`)
	ada.Fill(`[name="rhinominutes"]`, "soon")
	ada.Tap(`.start [value="friend"]`)

	// The slip is named, and the rest of the form is as she left it.
	ada.SeeText(".error", "A clock needs a number of minutes")
	ada.See(`[name="odds"]:checked`)
	ada.See(`[name="rhinominutes"][value="soon"]:focus`)
	ada.Fill(`[name="rhinominutes"]`, "2")
	ada.Tap(`.start [value="friend"]`)
	ada.SeeText("#seat-r", "Ada")
	ada.SeeText("#seat-e .clock", "7:30")
	ada.SeeText("#seat-r .clock", "2:00")
	ada.SeeText(".about", "a1, c1 and c5 are blocked for the first 4")
	ada.SeeText(".about", "by pushing")
}

func TestThePickerWarnsOfAGameThatCannotBeWon(t *testing.T) {
	s := server.Start(t)
	ada := person(t, "Ada", phone)
	ada.Go(s.URL)
	ada.Tap(customRules)
	for _, cell := range []string{"a3", "b2", "c2", "d2"} {
		ada.Tap(blocked(cell))
	}
	ada.SeeText(".rules-fields .notice", "no rock can ever be pushed off")
	ada.Tap(blocked("c2"))
	ada.SeeNo(".rules-fields .notice")
	for _, cell := range []string{"a1", "a5", "e1", "e5"} {
		ada.Tap(blocked(cell))
	}
	ada.SeeText(".rules-fields .notice", "At most 6")
	ada.See(blocked("e5") + ":not(:checked)")
}

func TestTwoPeoplePlayOnOneDeviceAndFindTheGameAgain(t *testing.T) {
	s := server.Start(t)
	both := person(t, "Ada", phone)
	both.Go(s.URL)
	both.Tap(`.ways [value="device"]`)
	alternate(both, both, quickWin[:3]...)
	both.SeeText(status, "Player 2")
	both.Tap(action("rename-e"))
	both.Fill("#rename-text", "Ada")
	both.Tap("#rename-form button")
	both.SeeText("#seat-e", "Ada")

	both.Go(s.URL)
	both.TapText("#my-games a", "Your move")
	alternate(both, both, quickWin[3:]...)
	both.SeeText(status, "an elephant was nearest the rock")
	both.Go(s.URL + "/games")
	both.SeeText(".games", "Elephants won")
}

func TestListedGamesAreLiveOnTheHomePage(t *testing.T) {
	s := server.Start(t)
	client.NewTable(t, s.URL, nil)
	table := client.NewTable(t, s.URL, client.Object{"listed": true})
	ada, cy := person(t, "Ada", desktop), person(t, "Cy", desktop)
	ada.Go(s.URL)
	ada.Tap(playFriend)
	fromMenu(ada, "list")
	ada.See(action("list") + `[aria-pressed="true"]`)

	wait.For(t, "the two listed rooms, and not the third", func() bool {
		cy.Go(s.URL)
		return cy.Count("#listed a.card") == 2
	})
	cy.Centre(`#listed [data-state="live"]`)
	table.Play("@b1N")
	board.SeeOn(cy, `[data-state="live"] .board`, table.State().Position.String())
	cy.TapText("#listed a", "Sit down and play")
	cy.Tap(action("sit-r"))
	ada.SeeText("#seat-r", "Cy")
}

func TestLanguageAndThemeAreRightFromTheNextFirstPaint(t *testing.T) {
	s := server.Start(t)
	ada := person(t, "Ada", phone.In("it-IT"))
	ada.Go(s.URL)
	ada.SeeText(playFriend, "Gioca con un amico")
	ada.Tap("#theme")
	ada.Choose("#language", "fr")
	ada.SeeText(playFriend, "Jouer avec un ami")
	ada.Tap(playFriend)
	ada.SeeText(status, "En attente d’un adversaire")
	ada.WaitFor(`fetch(location.href).then((answer) => answer.text()).then((html) => html.includes('data-theme="dark"'))`)
}
