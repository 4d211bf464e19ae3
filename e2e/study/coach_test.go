package study_test

import (
	"fmt"
	"net/http"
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
