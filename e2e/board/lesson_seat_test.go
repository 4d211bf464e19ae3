package board_test

import (
	"net/http"
	"path"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func TestAdaSeesHerFriendTakeTheLessonWhichEndsAtTheSeat(t *testing.T) {
	s := server.Start(t)
	phone := browser.Phone
	phone.ReducedMotion = true
	ada, bo := browser.New(t, "Ada", phone), browser.New(t, "Bo", phone)
	ada.Go(s.URL)
	ada.Tap(`.ways [value="friend"]`)
	ada.See(`#room[data-link="online"]`)
	link := ada.URL()

	// A chat app fetches the lesson's page, which is not taking it.
	_, err := client.Guest{URL: s.URL}.Do(http.MethodGet, "/learn?room="+path.Base(link), nil)
	client.Check(t, err)
	bo.Go(link)
	ada.SeeText("#crowd-count", "1")
	ada.SeeText("#status", "Waiting for someone to sit")

	bo.Tap(`[data-action="lesson"]`)
	ada.SeeText("#status", "Your friend is taking the lesson")
	bo.Tap("#leave")
	ada.SeeText("#status", "Waiting for someone to sit")

	bo.Tap(`[data-action="lesson"]`)
	learn(bo, board.Tap, func() {})
	ada.SeeText("#status", "Your friend is taking the lesson")
	bo.TapText("#finish", "Sit down and play")
	bo.SeeText("#seat-r", "You")
	ada.SeeText("#status", "Your move")

	board.Tap(ada, "@b1N")
	bo.Go(s.URL + "/learn?room=" + path.Base(link))
	ada.SeeText("#status", "is taking the lesson")
}
