package room

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/socket"
	"siam/hub/internal/stream"
	"siam/hub/internal/stream/streamtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// house is a server's rooms on a fake disk, in a bubble's fake time.
type house struct {
	*testing.T
	*streamtest.Server
	disk   *disk
	rooms  *Registry
	outbox outbox
}

func inBubble(t *testing.T, test func(*house)) {
	synctest.Test(t, func(t *testing.T) {
		h := &house{T: t, disk: &disk{}}
		h.start()
		defer h.stop()
		test(h)
	})
}

func (h *house) start() {
	h.Server = streamtest.Start(h.disk)
	h.rooms = NewRegistry(Config{Config: h.Config, Thinker: firstMover{}, Notify: h.outbox.add})
	h.Watch(h.rooms.PokeAll)
}

func (h *house) stop() {
	h.rooms.Close()
	h.Stop()
}

// open opens a room in which Ada has the elephants and Bo the rhinos.
func (h *house) open(setup table.Setup) string {
	if setup.Start == (game.Position{}) {
		setup.Start = game.Start()
	}
	id, err := h.rooms.Open(h.Context(), table.Opening{Setup: setup, Seats: [2]*table.Player{{Guest: "ada", Name: "Ada"}, {Guest: "bo", Name: "Bo"}}})
	h.is(err, nil)
	return id
}

func (h *house) is(got, want any) {
	h.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.Fatalf("got %v, want %v", got, want)
	}
}

type tab struct {
	*line
	*Listener
	h    *house
	last []message
}

func (h *house) join(id string, visit Visit) *tab {
	h.Helper()
	conn := &line{}
	listener, err := h.rooms.Join(h.Context(), id, conn, visit)
	h.is(err, nil)
	return &tab{line: conn, Listener: listener, h: h}
}

// players joins Ada and Bo, and passes over their snapshots.
func (h *house) players(id string) (ada, bo *tab) {
	ada, bo = h.join(id, Visit{Guest: "ada"}), h.join(id, Visit{Guest: "bo"})
	ada.hears("snapshot")
	bo.hears("snapshot")
	return ada, bo
}

func (h *house) read(format string, args ...any) Request {
	request, err := ReadRequest(fmt.Appendf(nil, format, args...))
	h.is(err, nil)
	return request
}

func (t *tab) says(format string, args ...any) {
	t.Ask(t.h.read(format, args...))
	synctest.Wait()
}

func (t *tab) plays(ply int, move string) { t.says(`{"type":"move","ply":%d,"move":%q}`, ply, move) }

// hears checks the types, or error codes, of what has come since the last call.
func (t *tab) hears(want string) {
	t.h.Helper()
	synctest.Wait()
	t.last, _ = t.take(1 << 20)
	var got []string
	for _, m := range t.last {
		got = append(got, strings.TrimSuffix(m.Type+":"+m.Code, ":"))
	}
	t.h.is(strings.Join(got, " "), want)
}

var minute = &[2]table.Control{{InitialMs: 60_000}, {InitialMs: 60_000}}

func TestCatchingUp(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		ada.plays(0, "@a1N")
		bo.plays(1, "@a5S")
		h.rooms.Evict(id)
		h.join(id, Visit{Since: new(0)}).hears("seated seated moved moved")
		h.join(id, Visit{Since: new(4)}).hears("")
		h.join(id, Visit{Since: new(5)}).hears("snapshot")
		h.join(id, Visit{Since: new(-1)}).hears("snapshot")
		h.join(id, Visit{Since: new(3), Presence: true, Options: true, Guest: "ada"}).hears("moved you pong options presence")

		ada = h.join(id, Visit{Guest: "ada"})
		for range keptEvents {
			ada.says(`{"type":"chat","text":"hi"}`)
		}
		h.join(id, Visit{Since: new(3)}).hears("snapshot")
		h.join(id, Visit{Since: new(4)}).hears(strings.TrimSpace(strings.Repeat("chat ", keptEvents)))
	})
}

func TestOptionsGoToThoseWhoMayUseThem(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		with := func(who guest.ID) *tab { return h.join(id, Visit{Guest: who, Options: true}) }
		ada, bo, cy := with("ada"), with("bo"), with("cy")
		ada.plays(0, "@a3E")
		ada.hears("snapshot options moved")
		bo.hears("snapshot moved options")
		cy.hears("snapshot options moved options")
		h.is(strings.Contains(bo.last[2].raw, "threats"), false)
		h.is(strings.Contains(cy.last[3].raw, "threats"), true)
	})
}

func TestPlayersHearBeforeSpectators(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		var order []guest.ID
		var ada *tab
		for _, who := range []guest.ID{"cy", "bo", "di", "ada"} {
			ada = h.join(id, Visit{Guest: who})
			ada.onSend = func(message) { order = append(order, who) }
		}
		ada.plays(0, "@a1N")
		h.is(order, "[bo ada cy di]")
	})
}

func TestSpectatorsChatIsHiddenFromPlayersUntilTheEnd(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		cy := h.join(id, Visit{Guest: "cy"})
		cy.says(`{"type":"chat","text":"push b2"}`)
		cy.hears("snapshot chat")
		ada.hears("hidden")
		h.is(ada.last[0].raw, `{"type":"hidden","v":3}`)
		h.join(id, Visit{Guest: "ada", Since: new(2)}).hears("hidden")
		bo.says(`{"type":"resign"}`)
		ada.hears("ended chatLog")
		h.is(ada.last[1].Chat, "[{push b2}]")
		h.join(id, Visit{Guest: "ada", Since: new(3)}).hears("ended chatLog")
		h.join(id, Visit{Guest: "ada", Since: new(2)}).hears("chat ended")
	})
}

func TestACrowdsArrivalIsAnnouncedInBatches(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada := h.join(id, Visit{Guest: "ada", Presence: true})
		ada.hears("snapshot presence")
		for i := range 500 {
			h.join(id, Visit{Guest: guest.ID(fmt.Sprint(i / 2))})
		}
		time.Sleep(presencePause)
		ada.hears("presence")
		h.is(ada.last[0].Watching, 250)
	})
}

func TestOnlyAPlayerWithNoTabLeftIsAbsent(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Control: &[2]table.Control{{InitialMs: 60_000}, {InitialMs: 60_000}}})
		ada, bo := h.players(id)
		other := h.join(id, Visit{Guest: "bo"})
		ada.plays(0, "@a1N")
		bo.Leave()
		time.Sleep(10 * time.Minute)
		ada.says(`{"type":"claim"}`)
		other.Leave()
		time.Sleep(59 * time.Second)
		ada.says(`{"type":"claim"}`)
		time.Sleep(time.Second)
		ada.says(`{"type":"claim"}`)
		ada.hears("moved error:not_allowed error:not_allowed ended")
	})
}

func TestAFlagFallsInAnEmptyRoomWhichThenLeavesMemory(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{Control: &[2]table.Control{{InitialMs: 600_000}, {InitialMs: 600_000}}})
		ada, bo := h.players(id)
		ada.plays(0, "@a1N")
		bo.plays(1, "@a5S")
		ada.Leave()
		bo.Leave()
		time.Sleep(9 * time.Minute)
		h.is(h.rooms.Has(id), true)
		time.Sleep(2 * time.Minute)
		h.is(h.rooms.Has(id), false)
		view, err := h.rooms.View(h.Context(), id)
		h.is(err, nil)
		h.is(view.Game.Result.Reason, table.ByTime)
	})
}

func TestAFailingDiskRefusesTheMoveAndChargesNoClock(t *testing.T) {
	inBubble(t, func(h *house) {
		ada, bo := h.players(h.open(table.Setup{Control: minute}))
		ada.plays(0, "@a1N")
		bo.plays(1, "@a5S")
		h.disk.set(full)
		ada.plays(2, "a1E")
		ada.hears("moved moved error:unavailable")
		time.Sleep(time.Hour)
		bo.hears("moved moved")

		h.disk.set(healthy)
		ada.plays(2, "a1E")
		bo.hears("clockReset moved")
		h.is(*bo.last[1].Clock, "{60000 60000}")
	})
}

func TestAWriteWhoseAnswerWasLostComesToLight(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		ada, bo := h.players(id)
		h.disk.set(mute)
		ada.plays(0, "@a1N")
		h.disk.set(healthy)
		time.Sleep(10 * time.Second)
		_, closed := bo.take(9)
		h.is(closed, socket.Restart)
		h.join(id, Visit{Since: new(2)}).hears("moved")
	})
}

func TestTheComputerCarriesOnAfterARestart(t *testing.T) {
	inBubble(t, func(h *house) {
		id, err := h.rooms.Open(h.Context(), table.Opening{
			Setup: table.Setup{Start: game.Start()}, Seats: [2]*table.Player{table.Bot(1), {Guest: "bo"}},
		})
		h.is(err, nil)
		bo := h.join(id, Visit{Guest: "bo"})
		bo.says(`{"type":"ping"}`)
		bo.hears("snapshot pong")
		h.stop()
		h.is(bo.closed, socket.GoingAway)
		h.start()
		h.is(h.rooms.Wake(h.Context(), id), nil)
		time.Sleep(time.Hour)
		h.join(id, Visit{Since: new(2)}).hears("moved")
	})
}

func TestAPanicInOneRoomHarmsNoOther(t *testing.T) {
	inBubble(t, func(h *house) {
		cursed := h.open(table.Setup{})
		ada, bo := h.players(cursed)
		other, _ := h.players(h.open(table.Setup{}))
		ada.plays(0, "@a1N")
		bo.Ask(Request{Type: "a type that no room knows"})
		other.plays(0, "@a1N")
		other.hears("moved")
		h.is(ada.closed, socket.Failed)
		h.join(cursed, Visit{Since: new(2)}).hears("moved")
	})
}

func TestOpeningIsIdempotent(t *testing.T) {
	inBubble(t, func(h *house) {
		id := h.open(table.Setup{})
		err := h.rooms.OpenAs(h.Context(), id, table.Opening{Setup: table.Setup{Start: game.Start()}})
		h.is(errors.Is(err, stream.ErrExists), true)
		h.is(errors.Is(h.rooms.Wake(h.Context(), "nowhere"), ErrNoRoom), true)
	})
}
