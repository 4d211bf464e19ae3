// Package audit_test holds every page to what all of them must be: accessible,
// whole on any screen in any language, and light.
package audit_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
	"siam/game/engine"
)

func TestMain(m *testing.M) { browser.Main(m) }

// longNames are as long and as wide as names may be, with nowhere to break.
var longNames = [2]string{strings.Repeat("W", 40), strings.Repeat("Щ", 40)}

// What must be on the first screen, for each kind of page.
const (
	toPlay  = "#board, .reserve, .controls, .controls button, #status, .status .button, .clock, .prompt .button"
	toStudy = "#board, .reserve, .study-panel, .study-panel button, .study-tools"
	toWatch = "#board, .screen-seat, .screen-tools"
	toStart = `.ways .button`
)

// scene is a page in a state that people meet.
type scene struct {
	name string
	// firstScreen selects what must be in view without scrolling.
	firstScreen string
	open        func(stage)
}

// stage is where a scene is set: a server, and the visitor's browser.
type stage struct {
	*browser.Page
	t   *testing.T
	url string
}

// shortGame is won by the elephants. Its eighth move leaves them a win in one.
var shortGame = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

var scenes = []scene{
	{"home", toStart, func(s stage) { s.visit("/", ".ways") }},
	{"home-games", "", func(s stage) {
		s.become(s.table(shortGame[:4]...).Guests[game.Elephants])
		s.visit("/", "#my-games")
		s.Tap("#options summary")
	}},
	{"my-games", "", func(s stage) {
		s.become(s.finished().Guests[game.Rhinos])
		s.visit("/games", ".games")
	}},
	{"home-screen", "", func(s stage) { s.visit("/home-screen/code", "#steps") }},
	{"rules", "", func(s stage) { s.visit("/rules", "h1") }},
	{"lesson", "#board, .reserve, .controls, #coach", func(s stage) { s.visit("/learn", board.Ready) }},
	{"lost", "", func(s stage) { s.visit("/r/aaaaaaaaaa", "h1") }},
	{"carry", "", func(s stage) {
		table := s.table()
		player := table.Players[game.Elephants]
		client.Check(s.t, player.Send(client.Object{"type": "carry"}))
		code := client.Must(player.Await("carryCode"))(s.t).Field("code")
		s.visit("/r/"+table.ID+"/carry/"+code, "#carry")
	}},
	{"browsers", "", func(s stage) {
		ada := s.stranger()
		client.Check(s.t, ada.Add(s.stranger()))
		s.become(ada)
		s.visit("/browsers", "#joins")
		s.Tap("#browsers summary")
	}},
	{"link", "", func(s stage) {
		link := client.Must(s.table().Guests[game.Elephants].NewLink())(s.t)
		s.become(s.stranger())
		s.visit("/link/"+link.Code, "#join")
	}},
	{"room-waiting", toPlay + ", #invite", func(s stage) {
		id, host := s.halfFullRoom()
		s.become(host)
		s.enter("/r/" + id)
	}},
	{"room-invited", toPlay, func(s stage) {
		id, _ := s.halfFullRoom()
		s.become(s.stranger())
		s.enter("/r/" + id)
	}},
	{"room-facing", toPlay, func(s stage) {
		s.sit(s.table(shortGame[:4]...), game.Elephants)
		s.See(board.Ready)
		s.Tap(board.Reserve)
		s.Tap(board.Cell("d1"))
	}},
	{"room-push", toPlay, func(s stage) {
		s.sit(s.table(shortGame[:8]...), game.Elephants)
		s.See(board.Ready)
		s.Tap(board.Cell("b4"))
		s.Tap(board.Button("push"))
	}},
	{"room-offer", toPlay, func(s stage) {
		table := s.table(shortGame[:4]...)
		s.sit(table, game.Rhinos)
		client.Check(s.t, table.Players[game.Elephants].Send(client.Object{"type": "offer", "kind": "takeback"}))
		s.See(`[data-action="accept"]`)
	}},
	{"room-over", toPlay, func(s stage) {
		s.sit(s.finished(), game.Rhinos)
		s.See(".nearest")
	}},
	{"room-review", toPlay, func(s stage) {
		s.sit(s.finished(), game.Rhinos)
		s.Tap(`[data-action="review"]`)
		s.See("#review.done")
	}},
	{"room-other-terms", "", func(s stage) {
		table := s.finished()
		s.sit(table, game.Rhinos)
		client.Check(s.t, table.Players[game.Elephants].Send(client.Object{"type": "offer", "kind": "rematch", "terms": client.Object{}}))
		s.See(`[data-action="rematch-accept"]`)
	}},
	{"room-watching", toPlay, func(s stage) {
		table := s.table(shortGame[:8]...)
		client.Check(s.t, table.Players[game.Rhinos].Send(client.Object{"type": "chat", "text": strings.Repeat("W", 300)}))
		s.become(s.stranger())
		s.enter("/w/" + table.ID)
		s.See(".board-remark .arrow")
	}},
	{"room-menu", "dialog[open]", func(s stage) {
		s.sit(s.table(shortGame[:4]...), game.Elephants)
		s.Tap(`[data-do="open-menu"]`)
	}},
	{"room-share", "dialog[open]", func(s stage) {
		s.sit(s.table(), game.Elephants)
		s.Tap(`[data-do="open-share"]`)
	}},
	{"room-chat", "dialog[open]", func(s stage) {
		table := s.table()
		client.Check(s.t, table.Players[game.Rhinos].Send(client.Object{"type": "chat", "text": strings.Repeat("W", 300)}))
		s.sit(table, game.Elephants)
		s.Tap(`[data-do="open-talk"]`)
	}},
	{"embed", toWatch, func(s stage) { s.visit("/embed/"+s.table(shortGame[:8]...).ID, ".board-remark .arrow") }},
	{"embed-over", toWatch, func(s stage) { s.visit("/embed/"+s.finished().ID, `#screen[data-link="online"]`) }},
	{"stream", toWatch, func(s stage) { s.visit("/stream/"+s.table(shortGame[:8]...).ID, ".board-remark .arrow") }},
	{"tv", "#board", func(s stage) {
		s.visit("/tv", "#note:not(:empty)")
		s.Tap("#channel-options summary")
		s.See("#stream-link")
	}},
	{"room-elsewhere", "", func(s stage) {
		s.sit(s.table(), game.Elephants)
		s.Tap(`[data-do="open-share"]`)
		s.Tap(`[data-do="elsewhere"]`)
		s.See("#snippet")
	}},
	{"replay", toStudy, func(s stage) { s.visit("/r/"+s.finished().ID+"/games/1", "#review.done") }},
	{"replay-mistake", toStudy, func(s stage) {
		s.visit("/r/"+s.finished().ID+"/games/1", "#review.done")
		s.Tap("#show-turning-point")
		s.See(`#suggestion[data-kind="better"]`)
	}},
	{"replay-what-if", toStudy, func(s stage) {
		s.visit("/r/"+s.finished().ID+"/games/1?ply=5", "#review.done")
		board.Tap(s.Page, "@b5S")
		s.See(".board-hint .arrow")
	}},
	{"puzzle", toStudy, func(s stage) {
		// A puzzle with a variant has the most to say.
		i := slices.IndexFunc(engine.Puzzles(), func(z engine.Puzzle) bool { return z.Rules.EntryPush })
		s.visit(fmt.Sprint("/puzzles/", max(i, 0)+1), board.Ready)
	}},
	{"path", "#next-up", func(s stage) {
		s.become(s.finished().Guests[game.Rhinos])
		s.visit("/path", "#path[data-current]")
	}},
	{"drill", toStudy, func(s stage) { s.visit("/drills/withdraw/1", board.Ready) }},
	{"question", "#board, .study-panel, #choices", func(s stage) { s.visit("/drills/count/1", `[data-state="asking"]`) }},
	{"retry", toStudy, func(s stage) { s.visit("/r/"+s.finished().ID+"/games/1/retry", board.Ready) }},
	{"puzzle-hint", toStudy, func(s stage) {
		s.visit("/puzzles/1", board.Ready)
		s.Tap("#puzzles summary")
		s.Tap("#hint")
		s.Tap("#hint")
		s.See(".board-hint .arrow")
	}},
	{"editor", toStudy, func(s stage) {
		s.visit("/editor?rules=walls&position="+url.QueryEscape("..s../...../Eooo./...../..N.. r"), "#board[data-plain]")
	}},
	{"editor-fault", toStudy, func(s stage) {
		s.visit("/editor?position="+url.QueryEscape("NNNNN/N..../.ooo./...../..... e"), "#board[data-plain]")
	}},
	{"analysis", toStudy, func(s stage) {
		s.visit("/import", "#record")
		s.Fill("#record", "1. @b1N {"+strings.Repeat("M", 60)+"} @e5S (1... @b5S (1... @c5S 2. b1E) 2. b1b2N) 2. b1b2N")
		s.Tap("#send")
		s.Tap("#moves .variation a")
		s.See(".board-hint .arrow")
		s.Tap("#previous")
		s.See("#forks button")
		s.See("#best li:last-child code")
	}},
	{"replay-variations", toStudy, func(s stage) {
		s.visit("/import", "#record")
		s.Fill("#record", longNames[0]+"\n1. @b1N @e5S (1... @b5S {"+longNames[1]+"} 2. b1b2N) (1... @c3N) 2. b1b2N")
		s.Tap("#send")
		s.See("#skipped")
		s.See("#review.done")
	}},
	{"roster", "", rosterScene},
	{"season", "", seasonScene},
	{"season-member", "", seasonMemberScene},
	{"import-fault", "", func(s stage) {
		s.visit("/import", "#record")
		s.Fill("#record", "1. @b1N @e5S\n2. b1b3N")
		s.Tap("#send")
		s.See("#fault")
	}},
}

// eachScene sets every scene in turn on a phone, and has it checked.
func eachScene(t *testing.T, language string, check func(*testing.T, *browser.Page, scene)) {
	t.Helper()
	s := server.Start(t, "-rate-limit=false")
	for _, each := range scenes {
		t.Run(each.name, func(t *testing.T) {
			phone := browser.Phone.In(language)
			phone.ReducedMotion = true
			p := browser.New(t, "visitor", phone)
			each.open(stage{p, t, s.URL})
			check(t, p, each)
		})
	}
}

func (s stage) visit(path, ready string) {
	s.t.Helper()
	if status := s.Go(s.url + path); status >= http.StatusInternalServerError {
		s.t.Fatalf("%s gave %d", path, status)
	}
	s.See(ready)
}

func (s stage) enter(path string) { s.visit(path, `#room[data-link="online"]`) }

func (s stage) sit(table *client.Table, side game.Side) {
	s.become(table.Guests[side])
	s.enter("/r/" + table.ID)
}

func (s stage) become(guest client.Guest) {
	browser.Call(s.Page, network.SetCookie, network.SetCookieParams{Name: "siam_token", Value: guest.Token, URL: browser.Insecure(s.url)})
}

func (s stage) stranger() client.Guest { return client.Must(client.NewGuest(s.url))(s.t) }

// crowded is the room with the most to show: a long clock, and every variant.
var crowded = client.Object{
	"clock": client.Object{"initialMs": 2 * 3600_000, "incrementMs": 10_000},
	"rules": client.Object{"oneExit": true, "entryPush": true, "blocked": []string{"c1", "c5"}, "blockedPlies": 6},
}

func (s stage) halfFullRoom() (id string, host client.Guest) {
	host = s.stranger()
	id = client.Must(host.NewRoom(crowded))(s.t)
	conn := client.Must(host.Join(id))(s.t)
	s.t.Cleanup(conn.Close)
	client.Check(s.t, conn.Sit("e", longNames[game.Elephants]))
	return id, host
}

func (s stage) table(moves ...string) *client.Table {
	table := client.NewTable(s.t, s.url, crowded)
	for side, name := range longNames {
		player := table.Players[side]
		client.Check(s.t, player.Send(client.Object{"type": "rename", "name": name}))
		client.Must(player.AwaitFunc("the new name", func(m client.Message) bool { return m.Field("name") == name }))(s.t)
	}
	table.Play(moves...)
	return table
}

func (s stage) finished() *client.Table {
	table := s.table(shortGame...)
	client.Must(table.Players[game.Elephants].AwaitState("the end", func(s client.State) bool { return s.Result != nil }))(s.t)
	return table
}
