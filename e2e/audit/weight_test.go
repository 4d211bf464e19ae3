package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
	"siam/game"
)

// budget is for a room's page and all that it loads, in bytes on the wire, headers included.
const budget = 60_000

const watchShifts = `{
	window.shifts = [];
	const name = ({node}) => node?.id || node?.className || node?.nodeName + " " + node?.textContent.slice(0, 30);
	new PerformanceObserver(list => shifts.push(...list.getEntries().map(shift => shift.value + ": " + shift.sources.map(name))))
		.observe({type: "layout-shift", buffered: true});
}`

// visitors are the ways to meet a room for the first time. Each ends once the page has all that it loads.
var visitors = map[string]func(stage){
	"a host": func(s stage) {
		id, host := s.halfFullRoom()
		s.become(host)
		s.enter("/r/" + id)
		s.WaitFor(`document.querySelector("#invite .qr").naturalWidth`)
	},
	"a friend": func(s stage) {
		id, _ := s.halfFullRoom()
		s.enter("/r/" + id)
	},
	"a player": func(s stage) {
		s.sit(s.table(shortGame[:4]...), game.Elephants)
		s.See(board.Ready)
	},
	"a spectator": func(s stage) {
		s.enter("/r/" + s.table(shortGame[:4]...).ID)
		s.See("#commentary p")
	},
}

// fetched waits for the page's requests to end, and lists those from the nth on that went over the network.
func fetched(p *browser.Page, n int) []browser.Request {
	for {
		settle(p)
		requests := p.Requests()[n:]
		if !slices.ContainsFunc(requests, func(r browser.Request) bool { return !r.Done }) {
			return slices.DeleteFunc(requests, func(r browser.Request) bool { return r.Cached })
		}
	}
}

func TestARoomIsLightStillAndThenCached(t *testing.T) {
	s := server.Start(t)
	for who, arrive := range visitors {
		// French has the longest texts.
		for _, device := range []browser.Device{browser.Phone.In("fr"), browser.Desktop.In("fr")} {
			t.Run(who+" at "+size(device), func(t *testing.T) {
				p := browser.New(t, "visitor", device)
				p.OnLoad(watchShifts)
				arrive(stage{p, t, s.URL})
				total, bill := 0, ""
				for _, r := range fetched(p, 0) {
					total += r.Bytes
					bill += fmt.Sprintf("\n%6d %s", r.Bytes, r.URL)
				}
				t.Logf("%d bytes", total)
				if total > budget {
					t.Errorf("a cold room takes %d bytes, over its %d:%s", total, budget, bill)
				}
				if shifts := browser.Eval[[]string](p, "shifts"); len(shifts) > 0 {
					t.Errorf("the layout shifts:\n%s", strings.Join(shifts, "\n"))
				}

				room, before := p.URL(), len(p.Requests())
				p.Go("about:blank")
				p.Go(room)
				p.See(`#room[data-link="online"]`)
				for _, r := range fetched(p, before) {
					if r.URL != room {
						t.Errorf("a second visit loads %s", r.URL)
					}
				}
			})
		}
	}
}

func TestTheStudyPagesHoldStillAsTheyLoad(t *testing.T) {
	s := server.Start(t)
	for _, device := range []browser.Device{browser.Phone.In("fr"), browser.Desktop.In("fr")} {
		p := browser.New(t, "visitor", device)
		p.OnLoad(watchShifts)
		at := stage{p, t, s.URL}
		for path, ready := range map[string]string{
			"/r/" + at.finished().ID + "/games/1?ply=4": "#review.done", "/puzzles": board.Ready, "/editor": "#board[data-plain]",
		} {
			at.visit(path, ready)
			settle(p)
			if shifts := browser.Eval[[]string](p, "shifts"); len(shifts) > 0 {
				t.Errorf("%s shifts at %s:\n%s", path, size(device), strings.Join(shifts, "\n"))
			}
		}
	}
}
