package room

import (
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
)

// underWay returns the tabs of a one-minute game in which Ada has thought for 50 s.
func (h *house) underWay() (id string, ada, bo *tab) {
	id = h.open(table.Setup{Control: minute})
	ada, bo = h.players(id)
	ada.plays(0, "@a1N")
	bo.plays(1, "@a5S")
	time.Sleep(50 * time.Second)
	ada.hears("moved moved")
	bo.hears("moved moved")
	return id, ada, bo
}

func TestAMoveThatWaitedThroughAFreezeCostsNothing(t *testing.T) {
	for _, jump := range []time.Duration{90 * time.Second, 8 * time.Hour, -time.Hour} {
		inBubble(t, func(h *house) {
			id, ada, bo := h.underWay()
			h.disk.Jump(jump)
			ada.plays(2, "a1E")
			time.Sleep(59 * time.Second)
			h.is(h.stored(id).Game.Steps[2].LeftMs, "[60000 60000]")
			h.is(h.stored(id).Game.Result, nil)
			time.Sleep(2 * time.Second)
			messages, _ := bo.take(99)
			h.is(messages[len(messages)-1].Reason, table.ByTime)
		})
	}
}

func TestAfterAnOutageAClockWaitsForItsPlayer(t *testing.T) {
	inBubble(t, func(h *house) {
		id, ada, bo := h.underWay()
		ada.fallSilent()
		h.disk.Jump(time.Hour)
		time.Sleep(40 * time.Second)
		bo.hears("clockReset")
		h.is(strings.Contains(bo.last[0].raw, `"e":60000,"r":60000,"running":"e","startsInMs":60000`), true)
		ada.Leave()
		bo.says(`{"type":"claim"}`)
		bo.hears("error:not_allowed")

		h.join(id, Visit{Guest: "ada"})
		bo.hears("clockReset")
		h.is(strings.HasSuffix(bo.last[0].raw, `"e":60000,"r":60000,"running":"e"}}`), true)
		time.Sleep(61 * time.Second)
		bo.hears("ended")
	})
}

func TestTheWaitAfterAnOutageIsForBothPlayersAndHasAnEnd(t *testing.T) {
	inBubble(t, func(h *house) {
		id, _, _ := h.underWay()
		h.stop()
		time.Sleep(time.Hour)
		h.start()
		back := time.Now()
		h.join(id, Visit{Guest: "ada"}).plays(2, "a1E")
		time.Sleep(10 * time.Second)
		h.rooms.Evict(id)
		h.is(h.rooms.Wake(h.Context(), id), nil)
		h.serve(3)
		h.is(h.stored(id).Game.Ended.Sub(back), stream.Grace+time.Minute)
	})
}

func TestTheWaitForAnAbsentPlayerLeavesAnOutageOut(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		ada.plays(0, "@a1N")
		bo.plays(1, "@a5S")
		ada.Leave()
		wait := func() (wait time.Duration) {
			h.is(h.rooms.Do(h.Context(), id, func(r *room) error {
				wait = r.table.Patience(0, r.call("", r.config.Clock.Now()))
				return nil
			}), nil)
			return wait
		}
		time.Sleep(2 * time.Minute)
		before := wait()
		h.disk.Jump(10 * 24 * time.Hour)
		time.Sleep(time.Second)
		h.is((before - wait()).Round(time.Second), time.Second)
	})
}

func TestAFreezeDoesNotEndTheWaitForAPartysNetwork(t *testing.T) {
	inBubble(t, func(h *house) {
		h.rooms.config.Network = func(string) Network { return Network{Known: true, Away: true, Outages: 1} }
		id := h.open(table.Setup{Control: minute, Party: "party"})
		host := h.join(id, Visit{Guest: "ada"})
		h.is(h.rooms.Act(h.Context(), id, "ada", h.move(0, "@a1N")), nil)
		h.is(h.rooms.Act(h.Context(), id, "bo", h.move(1, "@a5S")), nil)
		time.Sleep(time.Second)
		h.disk.Jump(3 * time.Second)
		host.plays(2, "a1E")
		time.Sleep(time.Hour)
		h.is(h.stored(id).Game.Result, nil)
		h.is(len(h.stored(id).Game.Steps), 3)
	})
}

func (h *house) move(ply int, text string) table.Move {
	move, err := game.ParseMove(text)
	h.is(err, nil)
	return table.Move{Ply: ply, Move: move}
}

func TestATabThatComesStraightBackAddsNothingToASlowGamesDeadline(t *testing.T) {
	inBubble(t, func(h *house) {
		day := table.Control{InitialMs: 24 * anHour, Days: 1}
		id := h.open(table.Setup{Control: &[2]table.Control{day, day}})
		h.is(h.rooms.Act(h.Context(), id, "ada", h.move(0, "@a1N")), nil)
		before, _ := h.stored(id).Deadline(0)
		time.Sleep(2 * time.Hour)
		h.stop()
		time.Sleep(10 * time.Second)
		h.start()
		h.join(id, Visit{Guest: "bo"}).hears("snapshot")
		time.Sleep(2 * stream.Grace)
		after, _ := h.stored(id).Deadline(0)
		h.is(after.Sub(before), 10*time.Second)
	})
}
