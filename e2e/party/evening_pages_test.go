package party_test

import (
	"fmt"
	"slices"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

var oldProjector = browser.Desktop.Sized(1024, 768)

func startWith(host partygoer.Visitor, settings client.Object) {
	settings["clock"] = client.Object{"initialMs": 600_000, "incrementMs": 5000}
	host.Command("start", "settings", settings)
}

func TestThePagesFollowASwiss(t *testing.T) {
	s := server.Start(t)
	owner, link := partygoer.Open(t, s.URL)
	owner.Bring("Gone home")
	crowd := owner.Gather(names(21), heldPly)
	host, wall, guest := browser.New(t, "the host", browser.Phone), browser.New(t, "the wall", oldProjector), browser.New(t, "a guest", browser.Phone.Darkened())
	host.Go(link)
	wall.Go(owner.Lobby() + "/wall")
	guest.Go(owner.Lobby())
	host.SeeText("#controls", "21 players are here")
	host.WaitFor(`document.getElementById("controls").getBoundingClientRect().bottom < Math.min(innerHeight, document.getElementById("qr").getBoundingClientRect().top)`)
	inspect(t, host, "host-gathering")

	owner.Await("the absence", func(s partygoer.State) bool { return !s.Members[0].Here })
	startWith(owner, client.Object{"format": "swiss", "rounds": 2, "presentOnly": true})
	awaitPly(t, crowd, 10, heldPly)
	games := owner.Await("the rooms", func(s partygoer.State) bool { return s.Playing(10) }).Games
	host.SeeText("#absent", "Gone home")
	wall.SeeText("#summary", "round 1 of 2")
	wall.SeeText("#byes", "Bye this round")
	wall.SeeNo("#next li")

	// A pinned game is the wall's largest, and one of the few whose boards reach a phone.
	tile, position := fmt.Sprintf(`.tile[data-game="%d"]`, games[9].ID), client.Must(owner.Snapshot(games[9].Room))(t).Field("position")
	browser.WaitValue(host, 10, `document.querySelectorAll("#games .live").length`)
	board.SeeOn(host, tile+" .board", position)
	host.Tap(".live:has(" + tile + ") .manage")
	host.TapText("dialog button", "Pin it")
	wall.See(tile + ".featured")
	board.SeeOn(guest, tile+" .board", position)
	browser.WaitValue(guest, 4, `document.querySelectorAll("#games .live").length`)
	inspect(t, wall, "wall-swiss")

	host.SeeText("#games", "pinned")
	host.SeeNo("dialog[open]")
	inspect(t, host, "host-swiss")
	guest.Centre("#games .live")
	inspect(t, guest, "lobby-swiss")
	host.Tap(".live:has(" + tile + ") .manage")
	host.SeeText("dialog", "Decide this game")
	crowd.Release()
	host.SeeText("dialog", "This game has just ended")
	host.SeeText("dialog [role=status]", "wins")
	equal(t, "what is left to tap", host.Count("#dialog-body button"), 1)
	inspect(t, host, "host-ended-meanwhile")

	end := owner.Await("the end", partygoer.State.Finished)
	guest.SeeText("#summary", "finished")
	guest.SeeText("#standings thead", "Buch")
	guest.SeeText("#order", "the points of all opponents met (Buch)")
	guest.SeeText("#standings-more", "Show all 21")
	guest.Centre("#standings")
	inspect(t, guest, "lobby-standings")
	guest.Tap("#standings-more")
	guest.See("#standings tr:nth-child(21)")
	wall.See("#ranking .gap")
	wall.SeeText("#ranking tbody tr:first-child", end.Members[end.Standings.Rows[0].Member-1].Name)
	wall.SeeText("#order", "Buch = the points of all opponents met")
	inspect(t, wall, "wall-second-page")
}

func TestAnOldProjectorShowsATwoGameKnockoutToItsEarlyEnd(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	wall := browser.New(t, "the wall", oldProjector)
	wall.Go(host.Lobby() + "/wall")
	host.Gather([]string{"Marie-Christine Dupont", "Giovanni Battista", "Aleksandra K.", "Mohammed Al-Farsi", "Ada", "Bo", "Jean-Baptiste", "Guadalupe"}, heldPly)
	startWith(host, client.Object{"format": "knockout", "games": 2})
	first := host.Await("the rooms", func(s partygoer.State) bool { return s.Playing(4) }).Games[0]
	wall.SeeText(".tile.featured", "Game 1 of 2")
	// A small board shows its label only until play begins, which these guests don't wait for.
	const labelled = `document.getElementById("tiles").textContent.includes(%s)`

	host.Command("correct", "game", first.ID, "outcome", "draw")
	wall.SeeText(".tie .score", "½")
	wall.WaitFor(labelled, "Game 2 of 2")
	games := host.State().Games
	second := games[slices.IndexFunc(games, func(g partygoer.Game) bool { return g.Players["e"] == first.Players["r"] })]
	host.Command("correct", "game", second.ID, "outcome", "draw")
	wall.WaitFor(labelled, "Decider, 5+2")
	wall.WaitFor(`[...document.querySelectorAll(".tie .name")].every((name) => name.scrollWidth <= name.clientWidth && name.scrollHeight < name.clientHeight + 8 &&
		parseFloat(getComputedStyle(name).fontSize) >= 16 && name.getBoundingClientRect().bottom <= document.getElementById("ranking-body").getBoundingClientRect().bottom)`)
	inspect(t, wall, "wall-two-games")

	host.Command("finish")
	wall.SeeText("#podium", "Ended early, with no champion")
	wall.SeeNo("#podium .place-1")
	wall.SeeText("#invitation", "Scan")
	host.Command("close")
	wall.SeeText("#summary", "The party is over")
	wall.SeeNo("#invitation")
	inspect(t, wall, "wall-closed")
}
