package person

import (
	"path"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

var (
	desktop = browser.Device{Width: 1280, Height: 800, ReducedMotion: true}
	phone   = browser.Device{Width: 360, Height: 640, Touch: true, ReducedMotion: true}
)

const (
	online     = `#room[data-link="online"]`
	playFriend = `.ways [value="friend"]`
)

func regular(t *testing.T, name string, device browser.Device) *browser.Page {
	p := browser.New(t, name, device)
	p.OnLoad(`localStorage["siam.name"] ??= "` + name + `"; localStorage["siam.played"] = "1"`)
	return p
}

// linkFrom taps a button on the page of browsers, and returns the link that its dialog shows.
func linkFrom(p *browser.Page, button string) string {
	p.Tap(button)
	p.WaitFor(`document.querySelector("dialog[open] img")?.naturalWidth > 0`)
	return browser.Eval[string](p, `document.querySelector("dialog[open] input").value`)
}

func accessible(t *testing.T, p *browser.Page, name string) {
	t.Helper()
	p.Screenshot(name)
	if violations := p.Violations(); len(violations) > 0 {
		t.Errorf("%s: %v", name, violations)
	}
}

func TestAnInvitationOpenedInOneBrowserIsFinishedInAnother(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada := client.Must(client.NewGuest(s.URL))(t)
	room := client.Must(ada.NewRoom(nil))(t)
	adas := client.Must(ada.Join(room))(t)
	client.Check(t, adas.Sit("r", "Ada"))
	reply := func(move string) {
		client.Must(adas.AwaitState("Bo's move", func(s client.State) bool { return len(s.Moves)%2 == 1 }))(t)
		client.Check(t, adas.Move(move))
	}

	inApp, safari := regular(t, "Bo", phone), regular(t, "Bo again", phone)
	browser.Call(inApp, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Mozilla/5.0 (iPhone) Mobile/15E148 Instagram 300"})
	inApp.Go(s.URL + "/r/" + room)
	inApp.See(online)
	inApp.Tap(`[data-action="sit-e"]`)
	inApp.SeeText("#seat-e", "You")
	board.Tap(inApp, "@b1N")
	reply("@e5S")

	inApp.Go(s.URL + "/")
	inApp.TapText("a", "My browsers")
	link := linkFrom(inApp, "#add-browser")
	accessible(t, inApp, "link")
	safari.Go(link)
	safari.SeeText("#maker", "Bo (Instagram on iPhone)")
	safari.SeeText("#gain", "can move, resign and chat as you")
	accessible(t, safari, "confirm")
	safari.Tap("#join")
	safari.SeeText("#done", "joined")
	inApp.SeeText("#done", "joined")
	accessible(t, safari, "browsers")

	inApp.Go(s.URL + "/r/" + room)
	inApp.See(online)
	inApp.Tolerate("401")
	safari.Tap("#browsers summary")
	safari.Tap("#browsers button")
	safari.SeeText("#done", "cut off")
	inApp.SeeText("h1", "This browser was cut off")
	accessible(t, inApp, "cut-off")

	safari.TapText("a", "My games")
	safari.Tap(`[data-room="` + room + `"]`)
	safari.See(online)
	for _, moves := range [][2]string{{"b1b2N", "e5W"}, {"b2x", "e5S"}, {"b3x", "e5W"}} {
		board.Tap(safari, moves[0])
		reply(moves[1])
		board.See(safari, adas.State().Position.String())
	}
	board.Tap(safari, "b4x")
	if ended := client.Must(adas.Await("ended"))(t); ended.Field("winner") != "e" {
		t.Errorf("the game ends with %s", ended)
	}

	inApp.TapText("summary", "Start as a new guest")
	inApp.Tap("#afresh")
	inApp.See(playFriend)
	inApp.SeeNo(`[data-room="` + room + `"]`)
}

func TestARecoveryLinkBringsGamesToANewBrowser(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	lost, laptop := regular(t, "Ada", phone), regular(t, "Ada again", desktop.Darkened())
	lost.Go(s.URL + "/")
	lost.Tap(playFriend)
	lost.See(online)
	room := path.Base(strings.Split(lost.URL(), "?")[0])
	lost.Go(s.URL + "/browsers")
	link := linkFrom(lost, "#make-recovery")
	lost.Tap("dialog[open] .heading button")
	lost.See("#recovery-made")

	laptop.Go(link + ".")
	laptop.SeeText("#maker", "recovery link")
	accessible(t, laptop, "confirm-desktop")
	laptop.Tap("#join")
	laptop.Tap("#browsers summary")
	accessible(t, laptop, "browsers-desktop")
	laptop.Tap("#browsers button")
	laptop.TapText("a", "My games")
	laptop.See(`[data-room="` + room + `"]`)

	lost.Tolerate("401")
	lost.Go(s.URL + "/")
	lost.Tap("#joins summary")
	lost.Tap("#joins button")
	lost.SeeText("#done", "undone")
	lost.TapText("a", "My games")
	lost.See(`[data-room="` + room + `"]`)
}
