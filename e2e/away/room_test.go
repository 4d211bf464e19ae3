package away_test

import (
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

var timed = client.Object{"clock": client.Object{"initialMs": 600_000, "incrementMs": 5000}}

// rival is a program that plays the elephants, and hears who is there.
type rival struct {
	*client.Conn
	t    *testing.T
	room string
}

func newRival(t *testing.T, s *server.Server, settings client.Object) rival {
	guest := client.Must(client.NewGuest(s.URL))(t)
	id := client.Must(guest.NewRoom(settings))(t)
	conn := client.Must(guest.Dial("/ws/"+id+"?with=presence", client.State{}))(t)
	t.Cleanup(conn.Close)
	client.Check(t, conn.Sit("e", "Bo"))
	return rival{conn, t, s.URL + "/r/" + id}
}

func (r rival) seat(p *browser.Page) {
	p.Go(r.room)
	p.Tap(`[data-action="sit-r"]`)
	p.SeeText("#seat-r", "You")
}

func (r rival) play(ply int, move string) {
	r.t.Helper()
	client.Must(r.AwaitState("its turn", func(s client.State) bool { return len(s.Moves) == ply }))(r.t)
	client.Check(r.t, r.Move(move))
}

func (r rival) seesOpponentElsewhere() {
	r.t.Helper()
	client.Must(r.AwaitFunc("an opponent who is here from another page, and no spectator", func(m client.Message) bool {
		return m.Field("seats", "r", "here") == "true" && m.Field("seats", "r", "elsewhere") == "true" && m.Field("watching") == "0"
	}))(r.t)
}

func TestAPlayerAtTheLessonIsHereAndIsCalledBackAtTheirTurn(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	bo := newRival(t, s, timed)
	ada := person(t, "Ada", phone)
	ada.OnLoad(wakeLock + `; delete localStorage["siam.played"]`)
	bo.seat(ada)
	browser.WaitValue(ada, 1, `used.locks`)
	ada.Tap(`[data-action="learn"]`)
	bo.seesOpponentElsewhere()
	ada.SeeText("#sound-prompt", "Tap anywhere")
	ada.Tap("#coach")
	ada.SeeNo("#sound-prompt")

	bo.play(0, "@b1N")
	ada.SeeText(calls, "Your move against Bo")
	ada.WaitFor(`used.notes && used.vibrations && used.locks && document.title.startsWith("● Your move against Bo")`)
	inspect(t, ada, "call-at-the-lesson")
	ada.Tap(calls + " a")
	board.Tap(ada, "@e5S")
	bo.play(2, "b1b2N")

	// Another room's page, in a hidden tab, tells her too.
	ada.Go(newRival(t, s, nil).room)
	ada.SeeText(calls+" [role=timer]", "9:")
	inspect(t, ada, "call-in-another-room")
	ada.Use(browser.Desktop)
	ada.Screenshot("call-on-a-desktop")
	ada.Run(hideTab)
	client.Check(t, bo.Send(client.Object{"type": "resign"}))
	ada.WaitFor(`document.getElementById("calls").textContent.includes("You won against Bo") && !document.title.includes("●")`)
	client.Check(t, bo.Send(client.Object{"type": "offer", "kind": "rematch"}))
	ada.WaitFor(`document.title.startsWith("● Bo wants a rematch")`)
}

func TestAPageFromBeforeTheGameCallsTooAndCostsNothingUntilThen(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	bo := newRival(t, s, timed)
	ada := person(t, "Ada", phone)
	ada.Go(s.URL + "/rules")
	ada.Reload()
	if slices.ContainsFunc(ada.Requests(), func(r browser.Request) bool {
		return strings.Contains(r.URL, "calls") || strings.Contains(r.URL, "/api/")
	}) {
		t.Errorf("a visitor with no game loads %v", ada.Requests())
	}
	tab := ada.NewTab()
	bo.seat(tab)
	tab.Close()
	bo.seesOpponentElsewhere()
	bo.play(0, "@b1N")
	ada.SeeText(calls, "Your move against Bo")

	second := newRival(t, s, timed)
	cy := person(t, "Cy", phone)
	cy.Go(s.URL + "/rules")
	second.seat(cy)
	cy.Run(`history.back()`)
	second.play(0, "@b1N")
	cy.SeeText(calls, "Your move against Bo")
	cy.Tap(calls + " .icon-button")
	cy.SeeNo(calls + " .call")
}

func TestAGameWithNoClockTellsBothSidesThatItWaitsForDays(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	bo := newRival(t, s, nil)
	ada := person(t, "Ada", phone)
	bo.seat(ada)
	ada.SeeText("#toast", "the game waits 3 days for each move")
	bo.play(0, "@b1N")
	ada.SeeText("#status", "Your move")
	ada.Reload()
	const namesTheDay = `[0, 120000].some((lag) => document.querySelector(%s).textContent.includes(
		%s + new Date(Date.now() + 3 * 86400000 - lag).toLocaleString("en", { weekday: "short" })))`
	ada.WaitFor(namesTheDay, "#toast", "After ")
	ada.Screenshot("may-leave")

	board.Tap(ada, "@e5S")
	bo.Close()
	ada.WaitFor(namesTheDay, "#status", "Bo is away. The game waits 3 days: claim it from ")
	ada.SeeNo(`[data-action="claim"]`)
	inspect(t, ada, "waits-for-days")
}
