package study_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
	"siam/game"
	"siam/game/engine"
)

// losingPush finds a short puzzle under a variant in which a push wins for the opponent.
func losingPush(t *testing.T) (number int, push string) {
	t.Helper()
	for _, z := range engine.Puzzles() {
		for _, m := range z.Rules.AppendMoves(nil, z.Position) {
			if _, outcome, _ := z.Rules.Play(z.Position, m); outcome.Over && z.Rules != (game.Rules{}) {
				return z.Number, m.String()
			}
		}
	}
	t.Fatal("no puzzle has a push that loses")
	return 0, ""
}

func TestAPuzzleExplainsALosingPushOutlivesAnOutageAndIsPlayedOut(t *testing.T) {
	s := server.Start(t)
	number, push := losingPush(t)
	z := ask[puzzle](t, s, http.MethodGet, fmt.Sprint(number), nil)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Tolerate("ERR_INTERNET_DISCONNECTED")
	ada.Go(fmt.Sprint(s.URL, "/puzzles/", number))
	board.Tap(ada, push)
	ada.SeeText("#detail", "That push loses: the animal nearest the rock")
	ada.Screenshot("losing-push")
	ada.See(board.Ready)
	board.See(ada, z.Position.String())

	const complaint = `.controls[data-tone="bad"]`
	ada.SetOffline(true)
	ada.Tap("#hint")
	ada.See(complaint)
	ada.SetOffline(false)
	ada.Tap("#hint")
	ada.SeeText("#headline", "A hint")
	ada.SeeNo(complaint)

	ada.SetOffline(true)
	board.Tap(ada, z.best(t, s))
	ada.SeeText(complaint, "reach")
	ada.SetOffline(false)
	z.solve(t, s, ada)
	ada.SeeNo(complaint)

	ada.Tap("#play-out")
	ada.See("#room")
	board.See(ada, z.Position.String())
	ada.SeeText("#seat-"+z.Position.Turn().Other().String()+" .name", "Computer")
	ada.See(board.Ready)
}

func TestAPlayerWhoResignedAheadIsToldSoAndPlaysOnWithTheirSide(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/editor?position=" + url.QueryEscape("...Eo/....N/.o.../...../..... e"))
	ada.Tap("#options summary")
	ada.Tap(`[name="level"][value="2"]`)
	ada.Tap(`.ways [value="computer"]`)
	ada.See("#room")
	// Nothing can get between the elephant and its rock, so the win is still there after this.
	board.Tap(ada, "@a1N")
	browser.WaitValue(ada, "2", `board.dataset.position.split(" ")[3]`)
	ada.See(board.Ready)
	ada.Tap(`[data-do="open-menu"]`)
	ada.Tap(`#menu-dialog [data-action="resign"]`)
	ada.Tap(`[data-do="resign-sure"]`)
	ada.Tap(`[data-action="review"]`)
	ada.SeeText("#detail", "The elephants could win in one move when they resigned.")
	ada.Screenshot("resigned-ahead")

	ada.Go(ada.URL() + "/games/1?ply=0")
	board.Tap(ada, "@b1N")
	ada.SeeText("#headline", "What if")
	ada.Tap("#edit")
	ada.See("#editor")
	ada.WaitFor(`editor.elements.level.value === "2"`)
	ada.Tap(`.ways [value="computer"]`)
	ada.SeeText("#seat-r .name", "Computer")
}

func TestTheEditorWarnsBesideItsStartButtons(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/editor?side=r&position=" + url.QueryEscape("...../...../..o../...../..... e - 20"))
	ada.Tap(`[name="preset"][value="crosses"]`)
	ada.SeeText("#ways .notice", "No cell is blocked")
	ada.Tap("#to-ways")
	ada.Screenshot("lapsed")
	ada.Tap("#count-from-here")
	ada.See(`#board .block[data-cell="c1"]`)
	ada.SeeNo("#ways .notice")
	ada.WaitFor(`location.search.includes("+0&") && location.search.includes("side=r")`)

	ada.Go(s.URL + "/editor?rules=blocked%3Dc2,b3&position=" + url.QueryEscape("...../...../..o../...../..... e"))
	ada.SeeText("#ways .notice", "no rock can ever be pushed off")
}
