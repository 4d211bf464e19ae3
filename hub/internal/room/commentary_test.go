package room

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/commentary"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// viewing is a tab that keeps its remarks as a page does.
type viewing struct {
	*tab
	remarks  []commentary.Remark
	messages int
}

func (h *house) view(id string, visit Visit) *viewing {
	visit.Commentary = true
	return &viewing{tab: h.join(id, visit)}
}

// has checks the number of each move with a remark, and the key of its last claim.
func (v *viewing) has(want string) {
	v.h.Helper()
	synctest.Wait()
	all, _ := v.take(1 << 20)
	for _, m := range all {
		if m.Type == "commentary" {
			var told wire.Commentary
			v.h.is(json.Unmarshal([]byte(m.raw), &told), nil)
			v.remarks = append(slices.DeleteFunc(v.remarks, func(r commentary.Remark) bool { return r.Moves > told.Keep }), told.Remarks...)
			v.messages++
		}
	}
	var got []string
	for _, remark := range v.remarks {
		claim := remark.Next
		if claim == nil {
			claim = remark.Past
		}
		got = append(got, fmt.Sprint(remark.Moves, ":", claim.Key))
	}
	v.h.is(strings.Join(got, " "), want)
}

// lendEngine gives the rooms an engine that takes a while to find no win, and counts its loans.
func (h *house) lendEngine(takes time.Duration) *atomic.Int32 {
	var loans atomic.Int32
	h.rooms.config.Prover = func(context.Context, game.Rules, int) commentary.Prover {
		loans.Add(1)
		time.Sleep(takes)
		return func(game.Position) (*engine.Win, error) { return nil, nil }
	}
	return &loans
}

func playAll(ada, bo *tab, ply int, moves string) {
	for i, move := range strings.Fields(moves) {
		[]*tab{ada, bo}[(ply+i)%2].plays(ply+i, move)
	}
}

const toAThreat = "@b1N @e5S b1b2N e5W b2x e5S b3x"

func TestCommentaryFollowsTakebacksAndRematches(t *testing.T) {
	inBubble(t, func(h *house) {
		loans := h.lendEngine(0)
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		cy, di := h.view(id, Visit{}), h.view(id, Visit{Guest: "di"})
		playAll(ada, bo, 0, toAThreat)
		cy.has("5:pushed 7:threat")
		di.has("5:pushed 7:threat")
		h.is(cy.messages, 3) // one on joining, and none for a quiet move

		late := h.view(id, Visit{Since: new(9)})
		late.has("5:pushed 7:threat")
		h.is(loans.Load(), 7)

		ada.says(`{"type":"offer","kind":"takeback"}`)
		bo.says(`{"type":"accept","kind":"takeback"}`)
		late.has("5:pushed")
		playAll(ada, bo, 6, "@a1N @a5E b3x")
		late.has("5:pushed 9:threat")

		bo.says(`{"type":"resign"}`)
		bo.says(`{"type":"offer","kind":"rematch"}`)
		ada.says(`{"type":"accept","kind":"rematch"}`)
		cy.has("")
	})
}

func TestWhoGetsCommentary(t *testing.T) {
	for _, c := range []struct {
		setup          table.Setup
		player         string
		alone, watched int32
	}{
		{table.Setup{}, "", 0, 1},
		{table.Setup{NoAdvice: true}, "", 0, 0},
		{table.Setup{Friendly: true}, "5:pushed 7:threat", 7, 7},
	} {
		inBubble(t, func(h *house) {
			loans := h.lendEngine(0)
			id := h.open(c.setup)
			ada, bo := h.players(id)
			otherTab, unasking := h.view(id, Visit{Guest: "ada"}), &viewing{tab: h.join(id, Visit{})}
			ownFrame := h.view(id, Visit{Behind: "bo"})
			playAll(ada, bo, 0, toAThreat)
			h.is(loans.Load(), c.alone)

			h.view(id, Visit{}).has("5:pushed 7:threat")
			h.is(loans.Load(), c.watched)
			otherTab.has(c.player)
			ownFrame.has(c.player)
			unasking.has("")
			h.view(id, Visit{Behind: "cy"}).has("5:pushed 7:threat")

			bo.says(`{"type":"resign"}`)
			ownFrame.has("5:pushed 7:threat")
		})
	}
}

func TestALearnerGetsCommentaryOnceTheTeacherAgrees(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.view(id, Visit{Guest: "ada"}), h.view(id, Visit{Guest: "bo"})
		h.view(id, Visit{})
		playAll(ada.tab, bo.tab, 0, toAThreat)
		bo.says(`{"type":"offer","kind":"learn"}`)
		bo.has("")
		ada.says(`{"type":"accept","kind":"learn"}`)
		bo.has("5:pushed 7:threat")
		ada.has("")
	})
}

func TestACrowdGetsAMoveTogetherWithItsRemark(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		for range crowdSize {
			h.view(id, Visit{})
		}
		cy, unasking := h.view(id, Visit{}), h.join(id, Visit{})
		playAll(ada, bo, 0, "@b1N @e5S b1b2N e5W")
		cy.hears("snapshot commentary moved moved moved moved")
		unasking.hears("snapshot moved moved moved moved")

		h.lendEngine(time.Second)
		ada.plays(4, "b2x")
		cy.says(`{"type":"ping"}`)
		unasking.hears("moved")
		cy.hears("")
		time.Sleep(time.Second)
		cy.hears("moved pong commentary")
	})
}

func TestPlayDoesNotWaitForCommentary(t *testing.T) {
	inBubble(t, func(h *house) {
		loans := h.lendEngine(time.Second)
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		cy := h.view(id, Visit{})
		playAll(ada, bo, 0, toAThreat)
		bo.hears(strings.TrimSpace(strings.Repeat("moved ", 7)))
		cy.has("")
		time.Sleep(3 * time.Second)
		cy.has("5:pushed 7:threat")
		h.is(loans.Load(), 2)
	})
}
