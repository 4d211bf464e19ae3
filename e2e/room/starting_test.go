package room

import (
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func TestARowOfBlocksThatLeavesTooFewPushersGetsAWarning(t *testing.T) {
	ada := person(t, "Ada", phone)
	ada.Go(server.Start(t).URL)
	ada.Tap(customRules)
	for _, cell := range []string{"b4", "c4", "d4"} {
		ada.Tap(blocked(cell))
	}
	ada.SeeText(".rules-fields .notice", "no rock can ever be pushed off")
	ada.Tap(`[name="entryPush"]`)
	ada.SeeNo(".rules-fields .notice")
}

func TestTheChipsWorkWithoutScripts(t *testing.T) {
	ada := browser.New(t, "Ada", phone)
	ada.DisableScripts()
	ada.Go(server.Start(t).URL)
	ada.Tap(customRules)
	ada.Tap(blocked("a1"))
	ada.Tap(`[name="clock"][value="5+3"]`)
	ada.Tap(`.start [value="device"]`)
	ada.See(`#board .block[data-cell="a1"]`)
	browser.WaitValue(ada, true, `document.querySelector(".about").textContent.includes("5 min, plus 3 s")`)
}

func TestARefusedNumberComesBackInViewAsItWasTyped(t *testing.T) {
	const plies = `[name="blockedPlies"]`
	s := server.Start(t)
	ada := person(t, "Ada", phone)
	ada.Tolerate("400")
	for _, route := range []string{"/", "/editor"} {
		ada.Go(s.URL + route)
		ada.Tap(customRules)
		ada.Tap(blocked("a1"))
		ada.Fill(plies, "2000")
		ada.Tap(playFriend)

		ada.SeeText(plies+" + .error", "up to 1000")
		ada.See(plies + `[value="2000"]:focus`)
		ada.WaitFor(`(({ top, bottom }) => top >= 0 && bottom <= innerHeight)(document.activeElement.parentElement.getBoundingClientRect())`)
		ada.Fill(plies, "20")
		ada.Tap(`.start [value="friend"]`)
		ada.See(`#room .block[data-cell="a1"]`)
	}
}

func TestBackFindsTheHomePageCurrentAndItsChoicesKept(t *testing.T) {
	ada := person(t, "Ada", phone)
	ada.Go(server.Start(t).URL)
	ada.Tap(`[name="clock"][value="5+3"]`)
	for games := 1; games <= 2; games++ {
		ada.Tap(playFriend)
		ada.SeeText("#seat-e .clock", "5:00")
		room := roomOf(ada)
		ada.Run(`history.back()`)
		ada.See(`#my-games [data-room="` + room + `"]`)
		browser.WaitValue(ada, games, `document.querySelectorAll("#my-games [data-room]").length`)
	}
}

func TestADoubleTapOnASlowLinkMakesOneOfEach(t *testing.T) {
	s := server.Start(t)
	for _, form := range []struct{ route, button, leadsTo string }{
		{"/", playFriend, "#room"},
		{"/editor", playFriend, "#room"},
		{"/import", "#send", "#stepper"},
		{"/party", "form .primary", "#settings"},
		{"/nowhere", "form .primary", "#room"},
	} {
		t.Run(form.route, func(t *testing.T) {
			link := proxy.Start(t, strings.TrimPrefix(s.URL, "http://"))
			var posts atomic.Int32
			link.Filter(func(_ proxy.Direction, chunk []byte) bool {
				if text := string(chunk); strings.HasPrefix(text, "POST /") && !strings.HasPrefix(text, "POST /api/") && !strings.HasPrefix(text, "POST /tapped") {
					posts.Add(1)
				}
				return true
			})
			ada := person(t, "Ada", phone)
			ada.Tolerate("404")
			ada.Go(link.URL + form.route)
			for round := int32(1); round <= 2; round++ {
				if form.route == "/import" {
					ada.Fill("#record", "1. @b1N @e5S *")
				}
				ada.See(form.button)
				link.Stall(proxy.ToClient)
				// A page that is leaving takes no commands, so it makes its own second tap, and a request tells when it has.
				ada.Run(`const button = document.querySelector(%s);
					setTimeout(() => button.click());
					setTimeout(() => { button.click(); setTimeout(() => fetch("/tapped", { method: "POST" }).catch(() => {}), 100); }, 200)`, form.button)
				// The browser notes that request even while stalled ones take up all its connections.
				wait.For(t, "both taps", func() bool {
					tapped := slices.DeleteFunc(ada.Requests(), func(r browser.Request) bool { return !strings.HasSuffix(r.URL, "/tapped") })
					return len(tapped) == int(round)
				})
				link.Stall(0)
				ada.See(form.leadsTo)
				if sent := posts.Load(); sent != round {
					t.Fatalf("%d double taps sent %d forms", round, sent)
				}
				ada.Run(`history.back()`)
				ada.WaitFor(`location.pathname === %s && document.readyState === "complete"`, form.route)
			}
		})
	}
}

func TestALinkOpensWithWhateverWasCopiedAfterIt(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	table.Play(quickWin...)
	visitor := client.Guest{URL: s.URL}
	for route, want := range map[string]string{
		"/r/" + table.ID: `id="room"`, "/w/" + table.ID: `id="room"`, "/r/" + table.ID + "/": `id="room"`,
		"/r/" + table.ID + "/games/1": `id="stepper"`, "/learn": `id="coach"`, "/": `id="new-game"`,
	} {
		for _, stray := range []string{"%20", "%20%20", "%0A", "%C2%A0", "%E2%80%8B", ".", ").", "%22", "%3E", "%5D", "*", "%E2%80%A6", "%F0%9F%90%98", "%2520"} {
			if page := client.Must(visitor.Do(http.MethodGet, route+stray, nil))(t); !strings.Contains(page.Body, want) && page.Status != http.StatusFound {
				t.Errorf("%s gives status %d, and not the page", route+stray, page.Status)
			}
		}
	}
	for route, want := range map[string]int{
		"/r/" + table.ID + "%20come%20and%20play": http.StatusOK, "/r/" + table.ID + "x": http.StatusNotFound, "/%C3%A9checs": http.StatusNotFound,
	} {
		if page := client.Must(visitor.Do(http.MethodGet, route, nil))(t); page.Status != want {
			t.Errorf("%s gives status %d, want %d", route, page.Status, want)
		}
	}
}
