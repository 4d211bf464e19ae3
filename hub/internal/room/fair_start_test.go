package room

import (
	"context"
	"errors"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/room/table"
)

// slowFinder takes a second, and finds a start only under oneExit.
type slowFinder struct{}

func (slowFinder) FindStarts(_ context.Context, rules game.Rules, start game.Position) ([][]game.Move, error) {
	time.Sleep(time.Second)
	if !rules.OneExit {
		return nil, nil
	}
	return [][]game.Move{rules.AppendMoves(nil, start)[:1]}, nil
}

func TestARoomGoesOnWhileAFairStartIsSearchedFor(t *testing.T) {
	const offer = `{"type":"offer","kind":"rematch","terms":{"fairStart":true,"rules":{"blocked":["e5"],"oneExit":%t}}}`
	inBubble(t, func(h *house) {
		h.rooms.config.Starts = slowFinder{}
		ada, bo := h.players(h.open(table.Setup{}))
		ada.says(`{"type":"resign"}`)
		ada.says(offer, false)
		bo.says(`{"type":"chat","text":"hi"}`)
		ada.hears("ended chat")
		time.Sleep(time.Second)
		ada.hears("error:bad_message")

		for _, player := range []*tab{ada, bo} {
			player.says(offer, true)
			time.Sleep(time.Second)
		}
		ada.hears("offered newGame moved snapshot")

		// A plain rematch plays the same start from the other side, and needs no search.
		ada.says(`{"type":"resign"}`)
		ada.says(`{"type":"offer","kind":"rematch"}`)
		bo.says(`{"type":"accept","kind":"rematch"}`)
		ada.hears("ended offered newGame moved")
	})
}

func TestOnlyAPartyDoesWithoutAFairStartThatIsNotFound(t *testing.T) {
	inBubble(t, func(h *house) {
		h.rooms.config.Starts = slowFinder{}
		setup := table.Setup{Start: game.Start(), Rules: game.Rules{Blocked: game.CellsOf(24)}, FairStart: true}
		_, err := h.rooms.Open(h.Context(), table.Opening{Setup: setup})
		h.is(errors.Is(err, table.NoStart{Rules: setup.Rules, Start: setup.Start}), true)

		setup.Party = "party"
		for oneExit, moves := range map[bool]int{false: 0, true: 1} {
			setup.Rules.OneExit = oneExit
			view, err := h.rooms.View(h.Context(), h.open(setup))
			h.is(err, nil)
			h.is(len(view.Game.Steps), moves)
		}
	})
}

func TestWhoeverWaitsAtAFairStartIsToldOfTheirOpponent(t *testing.T) {
	inBubble(t, func(h *house) {
		told := make(chan notice.Notice, 8)
		h.rooms.config.Notify = func(n notice.Notice) { told <- n }
		id, err := h.rooms.Open(h.Context(), table.Opening{
			Setup: table.Setup{Start: game.Start(), FairStart: true}, Seats: [2]*table.Player{game.Rhinos: {Guest: "ada", Name: "Ada"}},
		})
		h.is(err, nil)
		h.is(h.rooms.Act(h.Context(), id, "bo", table.Sit{Side: game.Elephants, Name: "Bo"}), nil)
		h.is(<-told, notice.Notice{To: "ada", Kind: notice.Seated, Place: id, Opponent: "Bo"})
	})
}
