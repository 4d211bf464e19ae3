package watch

import (
	"fmt"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func TestTheSitesChannelMovesOnWhenAGameEnds(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	client.NewTable(t, s.URL, nil).Play(quickWin[:7]...) // It is tense, but not listed.
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(s.URL + "/tv")
	cy.SeeText("#note", "No listed game")
	cy.Screenshot("tv-empty")

	first := client.NewTable(t, s.URL, client.Object{"listed": true})
	first.Play(quickWin[:8]...)
	board.SeeOn(cy, "#board", first.State().Position.String())
	cy.Screenshot("tv")
	wait.For(t, "the home page's link", func() bool { return strings.Contains(get(t, client.Guest{URL: s.URL}, "/").Body, `href="/tv"`) })
	first.Play(quickWin[8])
	cy.SeeText("#status", "Ada won")
	second := client.NewTable(t, s.URL, client.Object{"listed": true})
	second.Play("@a2E")
	board.SeeOn(cy, "#board", second.State().Position.String())

	client.Check(t, second.Players[0].Send(client.Object{"type": "list", "listed": false}))
	cy.See("#screen[data-empty]")
	cy.Screenshot("tv-unlisted")
}

func TestAPartysChannelPutsTheFollowedPlayerBeforeThePin(t *testing.T) {
	s := server.Start(t)
	host, _, games := startParty(t, s.URL)
	first, second := watchIDOf(t, s.URL, games[0].Room), watchIDOf(t, s.URL, games[1].Room)
	wantChoice := func(query, want string) {
		t.Helper()
		if got := get(t, host.Guest, "/api/parties/"+host.Party+"/tv?"+query).Body; strings.TrimSpace(got) != want {
			t.Errorf("%s gives %s, want %s", query, got, want)
		}
	}
	wantChoice("showing="+second, `{"watch":"`+second+`"}`)
	host.Command("pin", "game", games[0].ID)
	wantChoice("showing="+second, `{"watch":"`+first+`","pinned":true}`)
	wantChoice(fmt.Sprint("follow=", games[1].Players["r"]), `{"watch":"`+second+`","followed":true}`)
}

func TestATournamentsStreamKeepsThreatsFromItsPlayers(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, guests, games := startParty(t, s.URL)
	host.Command("pin", "game", games[1].ID)
	for ply := 2; ply < 7; ply++ {
		player := guests[games[1].Players[[]string{"e", "r"}[ply%2]]-1]
		client.Check(t, client.Must(player.Join(games[1].Room))(t).Move(quickWin[ply]))
	}
	projector := browser.New(t, "the projector", browser.Desktop.Sized(1920, 1080))
	projector.Go(host.Lobby() + "/stream")
	projector.SeeText("#remark", "pushes a rock to the edge, on b5.")
	projector.SeeNo(".board-remark .arrow")
	projector.Screenshot("party-stream")
	projector.Go(host.Lobby() + "/tv")
	projector.SeeText("#remark", "threatens")
	projector.Screenshot("party-tv-pinned")
}

func TestAPartysSpectatorFollowsAPlayerThroughTheEvening(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, guests, games := startParty(t, s.URL)
	names := []string{"Ada", "Bo", "Cy", "Di"}
	followed := games[0].Players["r"]
	eve := browser.New(t, "Eve", browser.Phone)
	// The page's countdown would leave for the party by itself, so the test stops its clock.
	eve.OnLoad(`if (location.pathname.startsWith("/w/")) performance.now = () => 1`)
	eve.Go(s.URL + "/w/" + watchIDOf(t, s.URL, games[0].Room))
	eve.See(`#room[data-link="online"]`)
	resign(t, guests, games[0])
	eve.SeeText("#follow-r", names[followed-1])
	eve.Screenshot("offer-next")
	eve.Tap("#follow-r")

	// Until that player plays again, the other game is shown.
	eve.SeeText("#note", "Waiting for "+names[followed-1])
	eve.SeeText("#seat-e", names[games[1].Players["e"]-1])
	eve.Screenshot("party-tv")
	if page := eve.URL() + browser.Eval[string](eve, `document.documentElement.outerHTML`); strings.Contains(page, host.Party) || strings.Contains(page, games[1].Room) {
		t.Error("the channel reveals an id")
	}
	resign(t, guests, games[1])
	playRound(t, guests)
	eve.SeeText("#note", "Following "+names[followed-1])
	eve.SeeText(".screen-seat", names[followed-1])

	eve.Tap("#channel-options summary")
	eve.See("#stream-link")
	eve.Screenshot("party-tv-options")
	if link := browser.Eval[string](eve, `document.querySelector("#stream-link").value`); !strings.Contains(link, "/stream?lang=en&follow=") {
		t.Errorf("the stream's address is %s", link)
	}
}
