package party_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// startFromPage taps Start once the form has settled under its forecast.
func startFromPage(host *browser.Page) {
	host.See("#forecast:not([aria-busy])")
	host.Tap("#start")
}

// finishIn gives the form the time of day that is some minutes from now.
func finishIn(host *browser.Page, minutes int) {
	host.Run(`{
		const field = document.getElementById("finish-by");
		field.value = new Date(Date.now() + %s * 60000).toTimeString().slice(0, 5);
		field.dispatchEvent(new Event("input", { bubbles: true }));
	}`, minutes)
}

func TestAHostPlansAnEveningThatEndsOnTime(t *testing.T) {
	s := server.Start(t)
	organiser, link := partygoer.Open(t, s.URL)
	organiser.Bring("Away")
	host := browser.New(t, "the host", browser.Desktop)
	host.Go(link)
	host.SeeText("#forecast", "two players")

	ada := join(t, organiser.Lobby(), "Ada", browser.Phone)
	for range 3 {
		organiser.Command("bot", "level", 1)
	}
	host.SeeText("#left-out", "left out of the draw: Away")
	host.SeeText("#forecast", "Started now, it ends at")
	host.Tap("[value=roundRobin]")
	host.SeeText("#forecast", "4 players · 3 games each")
	host.Tap("[name=games][value='2']")
	host.SeeText("#forecast", "4 players · 6 games each")
	host.Tap("[name=clock][value='']")
	host.SeeText("#forecast", "needs a clock")

	finishIn(host, -30)
	host.SeeText("#offers-words", "That time has passed")
	finishIn(host, 120)
	host.Run(`document.getElementById("finish-by").focus()`)
	host.Keys("\r") // which must not start anything
	host.SeeText("#offer-swiss", "Swiss · 3 rounds")
	host.See("#forecast:not([aria-busy])")
	host.Centre("#offer-swiss")
	inspect(t, host, "host-plan")
	host.Tap("#offer-swiss")
	host.See("#offer-swiss[aria-pressed=true]")
	host.SeeText("#forecast", "it should end by")
	host.SeeNo("#forecast-warning")
	host.Use(browser.Phone)
	host.Centre("#offer-swiss")
	inspect(t, host, "host-plan-phone")
	wall := browser.New(t, "the wall", projector)
	wall.Go(organiser.Lobby() + "/wall")
	startFromPage(host)

	ada.SeeText("#summary", "ends by")
	wall.SeeText("#summary", "ends by")
	wall.Screenshot("wall-expected-end")
	settings := browser.Eval[string](ada, `fetch(location.pathname.replace("/p/", "/api/parties/")).then((r) => r.json()).then(({ tournament }) => JSON.stringify(tournament))`)
	for _, want := range []string{`"format":"swiss"`, `"fairStart":true`, `"repetition":true`, `"absent":[1]`} {
		equal(t, want+" in "+settings, strings.Contains(settings, want), true)
	}
	organiser.Command("hold")
	wall.SeeText("#summary", "min to play")
}
