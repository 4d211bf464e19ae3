package slow

import (
	"testing"

	"github.com/chromedp/cdproto/network"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

func TestOverPlainHTTPAMoveLeadsOnAndANudgeIsCopied(t *testing.T) {
	s := start(t)
	ada := s.person("Ada", phone)
	var rooms []string
	for _, name := range []string{"Bo", "Cy", "Di", "Ed"} {
		friend := client.Must(client.NewGuest(s.URL))(t)
		id := client.Must(friend.NewRoom(threeDays))(t)
		conn := client.Must(friend.Join(id))(t)
		client.Check(t, conn.Sit("r", name))
		conn.Close()
		enter(ada, s.URL+"/r/"+id)
		ada.Tap(`[data-action="sit-e"]`)
		ada.SeeText("#status", "Your move")
		rooms = append(rooms, ada.URL())
	}
	ada.Go(s.URL)
	ada.SeeText("#waiting", "See them all")
	ada.WaitFor(`document.querySelector("#waiting").getBoundingClientRect().bottom < innerHeight`)
	ada.Screenshot("slow-home-many")
	ada.Tap("#waiting li:first-child a")
	connected(ada)
	board.Tap(ada, "@b1N")
	ada.SeeText("#next-game", "Next game (3)")
	ada.Screenshot("slow-waiting")

	ada.Run(`document.oncopy = ({target}) => window.copied = target.value`)
	ada.Tap("#slow-row .nudge")
	ada.SeeText("#toast", "copied")
	ada.WaitFor(`copied.startsWith("Bo, it’s your move at Siam: http://") && copied.endsWith(location.pathname)`)
	ada.Run(`navigator.share = async (what) => { window.shared = what }`)
	ada.Tap(`[data-do="open-menu"]`)
	ada.Tap("#menu-dialog .nudge")
	ada.WaitFor(`shared.text === "Bo, it’s your move at Siam:" && shared.url.endsWith(location.pathname)`)
	ada.Keys("\x1b")
	if ada.Count("[data-notices]") > 0 {
		t.Error("notifications are offered over plain http")
	}
	ada.Tap("#next-game")
	ada.WaitFor(`location.href === %s`, rooms[1])
}

func TestEveryGameOfALongSeriesCanBeReached(t *testing.T) {
	s := start(t)
	table := client.NewTable(t, s.URL, nil)
	const games = 30
	for range games {
		for _, step := range []struct {
			by     int
			asks   client.Object
			awaits string
		}{
			{0, client.Object{"type": "resign"}, "ended"},
			{0, client.Object{"type": "offer", "kind": "rematch"}, "offered"},
			{1, client.Object{"type": "accept", "kind": "rematch"}, "newGame"},
		} {
			client.Check(t, table.Players[step.by].Send(step.asks))
			for _, player := range table.Players {
				client.Must(player.Await(step.awaits))(t)
			}
		}
	}
	ada := s.person("Ada", phone)
	ada.Go(s.URL + "/rules")
	browser.Call(ada, network.SetCookie, network.SetCookieParams{Name: "siam_token", Value: table.Guests[0].Token, URL: browser.Insecure(s.URL)})
	ada.Go(s.URL)
	ada.See("#waiting") // the rematch, which has no move yet
	ada.TapText("#my-games a.button", "All my games")
	ada.See(`[rel="next"]`)
	first := ada.Count(".games li")
	ada.Tap(`[rel="next"]`)
	ada.See(`[rel="prev"]`)
	ada.See(`.games a[href$="/games/1"]`)
	if listed := first + ada.Count(".games li"); listed != games+1 {
		t.Errorf("the pages list %d games, want %d", listed, games+1)
	}
}
