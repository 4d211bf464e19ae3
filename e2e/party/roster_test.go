package party_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func TestAMemberPicksHerNameAWeekLaterAndFindsHerSeason(t *testing.T) {
	s := server.Start(t)
	api, link := partygoer.Open(t, s.URL)
	for _, name := range names(5) {
		api.Bring(name)
	}
	api.Start("roundRobin")
	for {
		state := api.Await("a call, or the end", func(s partygoer.State) bool { return s.Finished() || len(s.Games) > 0 })
		if state.Finished() {
			break
		}
		game, later := state.Games[0], "e"
		if game.Players["r"] > game.Players["e"] {
			later = "r"
		}
		api.Command("correct", "game", game.ID, "outcome", later)
	}
	host := browser.New(t, "host", browser.Desktop)
	host.Go(link)
	host.Tap("#adjourn")
	host.Tap("#confirm")
	host.SeeText("#table", "Ada")
	host.Go("about:blank")
	s.Restart()
	host.Go(link)

	// Ada taps the wrong name, and takes it back.
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(api.Lobby())
	ada.See("#roster")
	ada.SeeNo("#people li, #results li, #join")
	inspect(t, ada, "lobby-roster")
	ada.TapText("#roster-names button", "Zoë")
	ada.SeeText("#claim", "the place of Zoë")
	host.SeeText("#claims", "Zoë")
	ada.Tap("#claim-end")
	host.SeeNo("#claims li")

	// Her request outlasts a reload. The host declines it by mistake, and then approves.
	ada.TapText("#roster-names button", "Ada")
	ada.SeeText("#claim", "number 2")
	ada.Reload()
	ada.SeeText("#claim", "Waiting for the host")
	inspect(t, ada, "lobby-claim")
	host.SeeText("#claims", "Request 2")
	host.Tap("#claims .decline")
	ada.SeeText("#claim", "did not give you the place of Ada")
	ada.Tap("#claim-end")
	ada.Tap("#new-here")
	ada.Fill("#join input", "ada")
	ada.SeeText("#namesake", "Ada has been here before")
	inspect(t, ada, "lobby-namesake")
	ada.Tap("#namesake-claim")
	host.SeeText("#claims", "Request 3")
	host.Tap("#claims .approve")
	ada.SeeText("#turn", "Welcome, Ada")
	ada.SeeNo("#roster")
	equal(t, "people in the lobby", ada.Count("#people li"), 1)

	// A joker asks to be Ada too, while two members come back.
	for _, member := range []int{5, 1, 2} {
		partygoer.Visit(t, s.URL, api.Party).Command("claim", "member", member)
	}
	host.SeeText("#claims", "Request 6")
	host.SeeText("#claims", "Ada is here already")
	inspect(t, host, "host-claims")
	host.Tap("#approve-all")
	browser.WaitValue(host, 1, `document.querySelectorAll("#claims li").length`)
	host.Tap("#claims .approve")
	host.SeeText("dialog[open]", "That device loses the place")
	equal(t, "Ada's place", ada.Count("#turn:not([hidden])"), 1)

	ada.Tap("#to-season")
	ada.SeeText("#table .mine", "1 tournament, 1 won")
	ada.SeeText("#table .mine .points", "5")
	ada.SeeNo("#new-season")
	inspect(t, ada, "season")
	ada.Tap("#table .mine a")
	ada.SeeText(".lines", "Won against Zoë")
	inspect(t, ada, "season-member")

	host.Go(api.Lobby() + "/season")
	host.Tap("#new-season summary")
	host.Fill("#new-season input", "Spring")
	inspect(t, host, "season-host")
	host.Tap("#new-season button")
	host.SeeText("h1", "Spring")
	host.SeeNo("#table table")
	host.TapText("#seasons a", "Season 1")
	host.SeeText("#table", "Ada")

	// Zoë turns out to be Ada's second entry, and then not.
	host.TapText("#table a", "Zoë")
	host.Tap("#credit summary")
	host.Choose("#credit select", "5")
	host.Tap("#credit button")
	host.SeeText(".entry", "played as Zoë")
	host.SeeText("h1", "Ada")
	inspect(t, host, "season-credit")
	host.Tap(".entry button")
	host.SeeNo(".entry")

	// A party that was closed by mistake opens again.
	api.Command("close")
	host.Go(link)
	host.Tap("#reopen")
	host.See("#adjourn")
}

func TestAMemberWhoseCodeMustWaitPicksHerNameInstead(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	host.Bring("Ada")
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Tolerate("429")
	ada.Go(host.Lobby())
	ada.Tap("#here-before")
	// Several tokens at her address take each try as it comes back, unless hers is first.
	var guessers sync.WaitGroup
	t.Cleanup(guessers.Wait)
	for range 5 {
		guesser := partygoer.Visit(t, s.URL, host.Party)
		guessers.Go(func() {
			for ; t.Context().Err() == nil; time.Sleep(250 * time.Millisecond) {
				_, _ = guesser.Try("rejoin", "secret", "AAAAAA")
			}
		})
	}
	wait.For(t, "her code to be kept waiting", func() bool {
		ada.Fill("#rejoin input", host.Command("code", "member", 1))
		ada.WaitFor(`/wrong codes|place of Ada/.test(document.getElementById("rejoin").innerText)`)
		return strings.Contains(ada.Text("#rejoin"), "wrong codes")
	})
	ada.SeeText("#rejoin-warning", "pick your name")
	ada.Screenshot("lobby-code-waits")
	ada.TapText("#roster-names button", "Ada")
	ada.SeeText("#claim", "Waiting for the host")
	host.Command("approve", "claim", 1)
	ada.See("#turn")
	ada.SeeNo("#rejoin")
}
