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

// watchOpening notes each ply that the board shows while the status tells of a fair start.
const watchOpening = `window.shown = new Set();
new MutationObserver(() => {
  if (document.querySelector("#status")?.textContent.includes("Fair start")) shown.add(document.querySelector("#board").dataset.position.split(" ")[3]);
}).observe(document, { subtree: true, childList: true, attributes: true, characterData: true })`

// turnsOf returns two turns of the animal that a move brought in: away from its facing, and back.
func turnsOf(entry string) (away, back string) {
	cell, facing := entry[1:3], entry[3:]
	if facing == "N" {
		return cell + "S", cell + facing
	}
	return cell + "N", cell + facing
}

func TestAFairStartIsPlayedOutAndARepetitionDraws(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, bo := person(t, "Ada", desktop), person(t, "Bo", phone)
	bo.OnLoad(watchOpening)
	ada.Go(s.URL)
	ada.Tap("#options summary")
	ada.Tap(`[name="fairStart"]`)
	ada.Tap(`[name="repetition"]`)
	ada.Screenshot("options")
	ada.Tap(`.start [value="friend"]`)
	connected(ada)
	ada.SeeText(".about", "Fair start")

	enter(bo, ada.URL())
	bo.SeeText("#terms", "three times is a draw")
	bo.Screenshot("invitation")
	bo.Tap(action("sit-r"))
	bo.SeeText(status, "Waiting for Ada")
	browser.WaitValue(bo, true, `["1", "2", "3"].some((ply) => shown.has(ply))`)
	ada.SeeText(status, "Your move")
	ada.Screenshot("dealt")

	book := browser.Eval[[]string](ada, `[...document.querySelectorAll("#moves [data-book]")].map((move) => move.dataset.move)`)
	if len(book) != 4 {
		t.Fatalf("the book's moves are %v", book)
	}
	eAway, eBack := turnsOf(book[0])
	rAway, rBack := turnsOf(book[1])
	board.Tap(ada, eAway)
	bo.SeeText(status, "Your move")
	bo.SeeNo(action("takeback") + ":enabled")
	alternate(bo, ada, rAway, eBack, rBack, eAway, rAway, eBack, rBack)
	bo.SeeText(status, "the same position occurred three times")
	bo.Screenshot("drawn")

	// The rematch does without the fair start, and Ada reads so before she accepts.
	bo.Tap("#other-terms")
	bo.Tap(`#rematch-form [name="fairStart"]:checked`)
	bo.Screenshot("form")
	bo.Tap("#rematch-form > button")
	ada.SeeText("#proposal", "This rule goes: Fair start")
	ada.Tap(action("rematch-accept"))
	bo.SeeText(status, "Your move")
	ada.WaitFor(`!document.querySelector(".about").textContent.includes("Fair start")`)

	replay := "/r/" + roomOf(ada) + "/games/1"
	record := client.Must(client.Guest{URL: s.URL}.Do(http.MethodGet, replay+"/record", nil))(t).Body
	if !strings.Contains(record, `[FairStart "4"]`) || !strings.Contains(record, `[Termination "repetition"]`) {
		t.Errorf("the record is\n%s", record)
	}
	ada.Go(s.URL + replay + "?ply=3")
	ada.See("#review.done")
	ada.SeeText("#detail", "neither player chose this move")
	ada.SeeNo("#moves [data-book][data-judgement]")
	ada.Screenshot("replay")
	bo.Go(s.URL + "/games")
	bo.SeeText(".games", "Draw by repetition")
}

func TestAProgramThatFollowsEventsKeepsUpWithAFairStart(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	id, _ := newRoom(t, s, client.Object{"fairStart": true, "rules": client.Object{"entryPush": true}})
	ada := program(t, s, id, "e", "Ada")
	bo := program(t, s, id, "r", "Bo")
	dealt := client.Must(bo.AwaitState("the opening", func(s client.State) bool { return len(s.Moves) == 4 }))(t)
	away, _ := turnsOf(dealt.Moves[0].String())
	reply(t, ada, 4, away)
	away, _ = turnsOf(dealt.Moves[1].String())
	reply(t, bo, 5, away)
}
