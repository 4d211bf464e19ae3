package board_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
	"siam/game/drill"
)

const currentPath = "#path[data-current]"

func browserOf(t *testing.T, name string, guest client.Guest, device browser.Device) *browser.Page {
	device.ReducedMotion = true
	p := browser.New(t, name, device)
	browser.Call(p, network.SetCookie, network.SetCookieParams{Name: "siam_token", Value: guest.Token, URL: browser.Insecure(guest.URL)})
	return p
}

func TestThePathLeadsFromTheLessonToARetryAndFollowsThePerson(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	first := table.Guests[game.Rhinos]
	bo := browserOf(t, "Bo", first, browser.Phone)
	bo.OnLoad(`localStorage["siam.puzzles"] = "7,9,9999"`) // as the first release kept them
	bo.Go(s.URL + "/path")
	bo.See(currentPath)
	bo.SeeText("#puzzles", "2 of 240")
	bo.TapText("#next-up", "Take the lesson")
	learn(bo, board.Tap, func() {})
	bo.Tap("#finish")
	bo.See(currentPath)
	bo.TapText("#next-up", "Win in one")

	for _, d := range drill.Of(drill.Win) {
		bo.See(fmt.Sprintf(`[data-task="win/%d"]`, d.Number))
		board.Tap(bo, d.Key.String())
		bo.SeeText("#detail", "Without a hint")
		bo.Tap("#next")
	}
	bo.See(currentPath)
	bo.SeeText("#next-up", "Stop a win in one")

	table.Play(strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")...)
	client.Must(table.Players[game.Elephants].Await("ended"))(t)
	bo.Reload()
	bo.See(currentPath)
	bo.TapText("#next-up", "your last lost game")
	bo.SeeText("#headline", "Mistake 1 of")
	bo.Screenshot("retry")
	played := browser.Eval[string](bo, `document.getElementById("detail").textContent.match(/played (\S+)\./)[1]`)
	board.Tap(bo, played)
	bo.SeeText("#headline", "Not that one")
	var hint struct{ Best string }
	client.Check(t, first.Call(http.MethodPost, "/api/"+browser.Eval[string](bo, "puzzle.dataset.route")+"/hints", client.Object{}, &hint))
	board.Tap(bo, hint.Best)
	bo.SeeText("#headline", "Solved!")
	bo.Tap("#to-path")
	bo.See(currentPath)

	second := client.Must(client.NewGuest(s.URL))(t)
	client.Check(t, first.Add(second))
	laptop := browserOf(t, "Bo's laptop", second, browser.Desktop)
	laptop.OnLoad(`localStorage["siam.name"] = "Bonnie"`)
	laptop.Go(s.URL + "/path")
	laptop.See(currentPath)
	laptop.See(`#lesson[data-done]`)
	laptop.See(`[data-drill="win"][data-done]`)
	laptop.SeeText("#puzzles", "2 of 240")
	laptop.SeeText("#next-up", "Stop a win in one")
	laptop.Screenshot("path")
	laptop.Tap(`#ladder [value="2"]`)
	laptop.SeeText("#seat-r", "Level 2")
	laptop.SeeText("#seat-e", "Bonnie")
	browser.WaitValue(laptop, "2", `localStorage["siam.level"]`)
}

func TestARetryJudgesMovesOnlyOnceTheGameIsOver(t *testing.T) {
	table := client.NewTable(t, server.Start(t).URL, client.Object{"position": "...Eo/...../..Eeo/...../..... e"})
	type judgement struct {
		Verdict, Reply string
		Flaw           struct{ Kind string }
	}
	try := func(ply int, route, move string) (answer judgement, err error) {
		path := fmt.Sprint("/api/rooms/", table.ID, "/games/1/retry/", ply, "/", route)
		err = table.Guests[game.Elephants].Call(http.MethodPost, path, client.Object{"moves": []string{move}}, &answer)
		return answer, err
	}
	table.Play("d5N")
	for _, route := range []string{"moves", "hints"} {
		if _, err := try(0, route, "d5x"); err == nil {
			t.Errorf("a running game gets %s", route)
		}
	}
	table.Play("d3x")
	client.Must(table.Players[game.Elephants].Await("ended"))(t)

	for move, want := range map[string]string{"d5x": "solved", "c3x": "wrong gaveAway", "d5N": "wrong loses d3x"} {
		answer := client.Must(try(0, "moves", move))(t)
		if got := strings.TrimSpace(answer.Verdict + " " + answer.Flaw.Kind + " " + answer.Reply); got != want {
			t.Errorf("%s is %q, want %q", move, got, want)
		}
	}
	if _, err := try(0, "moves", "a1N"); err == nil {
		t.Error("an illegal move is judged")
	}
	if _, err := try(2, "hints", "d5x"); err == nil {
		t.Error("there is a hint after the last move")
	}
}

func TestTheLessonGoesOnAfterAReload(t *testing.T) {
	bo := browser.New(t, "Bo", browser.Phone)
	bo.Go(server.Start(t).URL + "/learn")
	board.Tap(bo, "@c1E")
	bo.SeeText("#topic", "Step and turn")
	board.Tap(bo, "c1c2N")
	bo.SeeText("#topic", "Push")
	bo.Reload()
	bo.SeeText("#topic", "Push")
	board.Tap(bo, "c2x")
	bo.SeeText("#topic", "Be blocked")
	board.See(bo, "..s../..o../.oNo./...../.....")
}

func TestDrillsSayWhyAnAnswerIsWrongOrRight(t *testing.T) {
	s := server.Start(t)
	bo := browser.New(t, "Bo", browser.Phone)
	bo.Go(s.URL + "/drills/count/1")
	bo.See(`[data-state="asking"]`)
	bo.Tap(`[data-choice="3"]`)
	bo.SeeText("#detail", "The pusher is 1")
	bo.Tap(`[data-choice="0"]`)
	bo.SeeText("#detail", "1 + 0 + 0 − 1 = 0, against 1 rock: nothing moves.")
	bo.Screenshot("count")

	bo.Go(s.URL + "/drills/trap/1")
	bo.See(`[data-state="asking"]`)
	bo.Tap(`[data-choice="a3"]`)
	bo.SeeText("#detail", "from d3 was nearest the rock. The elephants win.")
	seeCells(bo, ".mark", "e3")
	bo.Screenshot("trap")

	d := drill.Of(drill.Withdraw)[0]
	attacked := client.Must(d.Check(t.Context(), []game.Move{d.Key}))(t)
	entry := client.Must(d.Hint(t.Context(), []game.Move{d.Key, attacked.Reply}))(t)
	bo.Go(s.URL + "/drills/withdraw/1")
	board.Tap(bo, "b1N")
	bo.SeeText("#detail", "starts with a withdrawal")
	board.Tap(bo, d.Key.String())
	bo.SeeText("#detail", "Bring your animal back")
	bo.Screenshot("withdraw")
	board.Tap(bo, entry.String())
	bo.SeeText("#detail", "With a little help")
}
