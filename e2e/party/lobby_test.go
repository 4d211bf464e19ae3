package party_test

import (
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

var shortGame = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

// seated waits for two pages to reach their room, and returns them elephants first.
func seated(a, b *browser.Page) [2]*browser.Page {
	a.See("#room[data-link=online]")
	b.See("#room[data-link=online]")
	if browser.Eval[string](a, `fetch(location.pathname.replace("/r/", "/api/rooms/")).then((r) => r.json()).then((room) => room.you)`) == "e" {
		return [2]*browser.Page{a, b}
	}
	return [2]*browser.Page{b, a}
}

// playOut plays a game that the elephants win.
func playOut(players [2]*browser.Page) {
	for ply, move := range shortGame {
		board.Tap(players[ply%2], move)
	}
}

func TestThePlayerOfADeletedRoomGoesBackToTheTournament(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada, bo := join(t, s.URL+"/p/"+host.Party, "Ada", browser.Phone), host.Bring("Bo")
	ada.Tolerate("404")
	host.Start("roundRobin")
	bo.Command("ready")
	ada.Tap("#ready")
	ada.See("#room[data-link=online]")
	if _, stderr, code := server.Run(t, "delete", "-data", s.Data, host.State().Games[0].Room); code != 0 {
		t.Fatal(stderr)
	}
	ada.SeeText("#status", "This room no longer exists")
	ada.See("[data-action=party]")
	ada.SeeNo("[data-action=home]")
	ada.Screenshot("deleted-party-room")
	ada.SeeText("#notice", "The game counts as a draw")
	ada.Screenshot("deleted-party-room-lobby")
}

func TestAChallengeTakesBothPhonesToTheirRoomAndBack(t *testing.T) {
	s := server.Start(t)
	host := browser.New(t, "the host", browser.Desktop)
	host.Go(s.URL)
	host.Tap(`a[href="/party"]`)
	host.Fill("[name=title]", "Club <night>")
	inspect(t, host, "new-party")
	host.TapText("button", "Open the party")
	lobby := scan(t, host, "#qr")

	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(lobby)
	ada.SeeText("h1", "Club <night>")
	inspect(t, ada, "lobby-join")
	ada.Fill("#join input", "Ada")
	ada.Tap("#join button")
	ada.See("#turn")
	twin := join(t, lobby, "Ada", browser.Phone.Darkened())
	host.SeeText("#people", "Ada (2)")

	ada.TapText("#people button", "Challenge")
	twin.SeeText("#challenges", "Ada challenges you")
	inspect(t, twin, "lobby-challenged")
	twin.TapText("#challenges button", "Play")
	players := seated(ada, twin)
	host.SeeText("#people", "playing")
	playOut(players)
	for _, p := range players {
		p.SeeText("#standings", "1–0–0")
	}
	players[0].SeeText("#standings .mine", "1–0–0")
	inspect(t, ada, "lobby-free")

	ada.Tap("#seek")
	twin.Tap("#seek")
	equal(t, "sides are swapped", seated(ada, twin)[0] == players[1], true)

	// Back leads to the lobby, and not straight into the room again.
	ada.Run(`history.back()`)
	ada.Tap("#play")
	ada.See("#room")
}

func TestAHostRunsATournament(t *testing.T) {
	s := server.Start(t, "party")
	link, _, _ := printed(t, s.Process)
	host := browser.New(t, "the host", browser.Desktop)
	host.Go(link)
	lobby := strings.TrimSuffix(host.URL(), "/host")
	equal(t, "the address bar holds no key", strings.Contains(lobby, "host"), false)
	startFromPage(host)
	host.SeeText("#settings .error", "needs two players")

	ada, bo := join(t, s.URL+"/p", "Ada", browser.Phone), join(t, lobby, longName, browser.Phone.In("fr").Darkened())
	equal(t, "a guest at the host's page", ada.NewTab().Go(lobby+"/host"), 403)
	wall := browser.New(t, "the wall", projector)
	wall.Go(lobby + "/wall")
	host.Tap("[value=knockout]")
	host.Tap(`[value="10+5"]`)
	host.Tap("[name=fairStart]") // the game below begins from the usual position
	inspect(t, host, "host-settings")
	startFromPage(host)

	ada.SeeText("#turn", "You play "+longName)
	ada.Tap("#ready")
	wall.SeeText("#next", "Ada")
	wall.SeeText(".tile", "✓")
	wall.Screenshot("wall-called")
	bo.See("#ready")
	inspect(t, bo, "lobby-called")
	bo.Tap("#ready")
	players := seated(ada, bo)
	playOut(players)
	wall.SeeText(".tile-banner", "wins")
	board.SeeOn(wall, ".tile .board", ".N..w/...../..oo./...../.....")
	wall.Screenshot("wall-won")
	ada.SeeText("#podium .place-1", players[0].Name)
	bo.See("#podium")
	inspect(t, bo, "lobby-podium")

	host.Tap("#results .manage")
	inspect(t, host, "host-correct")
	host.TapText("dialog button", players[1].Name+" wins")
	ada.SeeText("#podium .place-1", players[1].Name)
	wall.SeeText("#podium .place-1", players[1].Name)
	csv := browser.Eval[string](host, `fetch(document.getElementById("export").href).then((r) => r.text())`)
	equal(t, "the winner leads the CSV", strings.Contains(csv, "\r\n1,"+players[1].Name+",1,1,1,0,0"), true)

	host.Tap("#close")
	host.Tap("#confirm")
	ada.SeeText("#turn", "The party is over")
}

func TestANewPhoneTakesOverAGameByItsRejoinCode(t *testing.T) {
	s := server.Start(t)
	owner, link := partygoer.Open(t, s.URL)
	oldPhone := owner.Bring("Ada")
	owner.Command("bot", "level", 1)
	oldPhone.Command("challenge", "member", 2)

	host := browser.New(t, "the host", browser.Phone)
	host.Go(link)
	host.Tap("#people li:first-child .manage")
	inspect(t, host, "host-guest")
	host.TapText("dialog button", "rejoin code")
	code := scan(t, host, "dialog .qr")
	inspect(t, host, "host-code")

	newPhone := browser.New(t, "Ada", browser.Phone)
	newPhone.Go(code)
	equal(t, "opening the link takes no place", oldPhone.State().You.Member, 1)
	newPhone.Tap("#rejoin button")
	board.Tap(newPhone, "@a1N")
	game := owner.State().Games[0]
	equal(t, "the old phone's seat", client.Must(oldPhone.Snapshot(game.Room))(t).Field("you"), "")
}

func TestOneWhoWatchesOrLearnsIsFetchedForTheirOwnGame(t *testing.T) {
	s := server.Start(t)
	for _, pastime := range []struct{ link, page string }{{"#games a", "#room[data-link=online]"}, {"#learn a", "#coach"}} {
		t.Run(pastime.page, func(t *testing.T) {
			host, _ := partygoer.Open(t, s.URL)
			host.Gather(names(2), heldPly)
			host.Start("arena")
			game := host.Await("the room", func(s partygoer.State) bool { return s.Playing(1) }).Games[0]
			equal(t, "advice in a tournament", client.Must(host.Snapshot(game.Room))(t).Field("advice"), "")

			ada := join(t, host.Lobby(), "Ada", browser.Phone)
			ada.Tap(pastime.link)
			ada.See(pastime.page)
			host.Command("bot", "level", 1)
			ada.Tap("#ready")
			ada.See("#room[data-link=online]")
			equal(t, "both games are on", host.State().Playing(2), true)
		})
	}
}

func TestABusyPartyFitsAPhoneInEveryLanguage(t *testing.T) {
	s := server.Start(t)
	for i, language := range []string{"en", "it", "fr"} {
		t.Run(language, func(t *testing.T) {
			device := browser.Phone.In(language)
			device.Dark = i == 1
			host, link := partygoer.Open(t, s.URL)
			crowd := host.Gather(names(7), heldPly)
			host.Start([]string{"knockout", "roundRobin", "arena"}[i])
			awaitPly(t, crowd, 3, heldPly)
			game := host.State().Games[0]
			host.Command("forfeit", "game", game.ID, "member", game.Players["e"])
			host.Command("hold")

			p := join(t, host.Lobby(), longName, device)
			for _, page := range []string{"lobby", "host"} {
				p.See("#results li")
				p.Use(device.Sized(360, 1900))
				inspect(t, p, page+"-busy-"+language)
				p.Use(device)
				p.Go(link)
			}
		})
	}
}

func TestTheLobbyOfADeletedPartySaysSo(t *testing.T) {
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := join(t, host.Lobby(), "Ada", browser.Phone)
	ada.Tolerate("404")
	_, stderr, code := server.Run(t, "delete", "-data", s.Data, host.Party)
	equal(t, "siam delete: "+stderr, code, 0)
	ada.SeeText("main", "There is no such party")
}
