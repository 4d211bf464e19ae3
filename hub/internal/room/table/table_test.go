package table

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

const (
	ada guest.ID = "ada"
	bo  guest.ID = "bo"
	cy  guest.ID = "cy"
)

// story is a table with a journal and a clock that the test moves. After each
// action it checks that the journal alone leads to the same table.
type story struct {
	*testing.T
	Table
	journal [][]byte
	now     time.Time
	lag     time.Duration
	left    [2]time.Time
}

func open(t *testing.T, setup Setup) *story {
	if setup.Start == (game.Position{}) {
		setup.Start = game.Start()
	}
	s := &story{T: t, Table: Table{ID: "room"}, now: time.UnixMilli(1_800_000_000_000)}
	events, err := Opening{Setup: setup}.Events(s.now)
	if err != nil {
		t.Fatal(err)
	}
	s.follow(events)
	return s
}

// seated opens a room with Ada as the elephants and Bo as the rhinos.
func seated(t *testing.T, setup Setup) *story {
	s := open(t, setup)
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(bo, Sit{game.Rhinos, "Bo"})
	return s
}

func timed(initial, increment time.Duration) Setup {
	control := Control{InitialMs: initial.Milliseconds(), IncrementMs: increment.Milliseconds()}
	return Setup{Control: &[2]Control{control, control}}
}

func (s *story) follow(events []Event) {
	s.Helper()
	for _, event := range events {
		data, err := Codec.Encode(event)
		if err != nil {
			s.Fatal(err)
		}
		s.journal = append(s.journal, data)
		s.Apply(event)
	}
	replayed, err := replay(s.ID, s.journal)
	if err != nil || !reflect.DeepEqual(replayed, s.Table) {
		s.Fatalf("the journal gives\n%+v (%v), not\n%+v", replayed, err, s.Table)
	}
}

func (s *story) decide(who guest.ID, action Action) ([]Event, error) {
	return s.Decide(action, Call{Guest: who, Now: s.now, Lag: s.lag, Left: s.left})
}

// do carries out an action, and returns the kinds of its events.
func (s *story) do(who guest.ID, action Action) string {
	s.Helper()
	events, err := s.decide(who, action)
	if err != nil {
		s.Fatalf("%s's %T: %v", who, action, err)
	}
	s.follow(events)
	var names []string
	for _, event := range events {
		names = append(names, Codec.KindOf(event.Change))
	}
	return strings.Join(names, " ")
}

func (s *story) refuses(who guest.ID, action Action, code refusal.Code) {
	s.Helper()
	events, err := s.decide(who, action)
	if err == nil || refusal.Of(err).Code != code || len(events) > 0 {
		s.Fatalf("%s's %+v gives %d events and %v, want %s", who, action, len(events), err, code)
	}
	if strings.Contains(err.Error(), "refusal.") || strings.Contains(err.Error(), "{") {
		s.Fatalf("%q is no sentence", err)
	}
}

func (s *story) move(text string) Move {
	move, err := game.ParseMove(text)
	if err != nil {
		s.Fatal(err)
	}
	return Move{Ply: s.Game.Position().Ply(), Move: move}
}

func (s *story) play(moves ...string) (last string) {
	s.Helper()
	for _, text := range moves {
		last = s.do(s.Seats[s.turn()].Guest, s.move(text))
	}
	return last
}

func (s *story) wait(d time.Duration) { s.now = s.now.Add(d) }

func (s *story) agree(kind string, from, to guest.ID) string {
	s.Helper()
	s.do(from, Propose{kind})
	return s.do(to, Accept{kind})
}

func (s *story) result() string {
	switch r := s.Game.Result; {
	case r == nil:
		return "none"
	case r.Winner == nil:
		return "drawn " + r.Reason
	default:
		return r.Winner.String() + " " + r.Reason
	}
}

func (s *story) is(got, want any) {
	s.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.Fatalf("got %v, want %v", got, want)
	}
}

var elephantsWin = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

func TestAGameFromSittingToARock(t *testing.T) {
	s := open(t, Setup{})
	s.is(s.V, 0)
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.is(s.Playing(), false)
	s.do(bo, Sit{game.Rhinos, "Bo"})
	s.is(s.Playing(), true)
	s.is(s.V, 2)
	s.is(s.play(elephantsWin...), "moved ended")
	s.is(s.result(), "e rock")
	s.is(s.Score, [2]float64{1, 0})
}

func TestRefusalsComeInTheProtocolsOrder(t *testing.T) {
	s := open(t, Setup{})
	wrong := s.move("@b2E")
	wrong.Ply = 7
	s.refuses("", Sit{game.Elephants, "X"}, refusal.NoToken)
	s.refuses("", wrong, refusal.NoToken)
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.is(s.do(ada, Sit{game.Elephants, "Another name"}), "")
	s.refuses(bo, Sit{game.Elephants, "Bo"}, refusal.SeatTaken)
	s.refuses(ada, Sit{game.Rhinos, "Ada"}, refusal.AlreadySeated)
	s.refuses(bo, wrong, refusal.NotSeated)
	s.refuses(ada, wrong, refusal.NotPlaying)
	s.refuses(ada, Resign{}, refusal.NotPlaying)
	s.do(bo, Sit{game.Rhinos, "Bo"})
	s.refuses(ada, Sit{game.Rhinos, "Ada"}, refusal.SeatTaken)
	s.refuses(bo, wrong, refusal.Stale)
	s.refuses(bo, s.move("@b2E"), refusal.NotYourTurn)
	s.refuses(ada, s.move("@b2E"), refusal.IllegalMove)
	s.refuses(cy, Resign{}, refusal.NotSeated)
	s.do(bo, Resign{})
	s.is(s.result(), "e resign")
	s.refuses(ada, s.move("@a1N"), refusal.NotPlaying)
}

func TestAResentMovePlaysOnce(t *testing.T) {
	s := seated(t, Setup{})
	first := s.move("@a1N")
	first.After = new(s.V)
	s.do(bo, Say{Text: "chat does not make a move stale"})
	s.do(ada, first)
	s.refuses(ada, first, refusal.Stale)
	s.agree(Takeback, ada, bo)
	s.refuses(ada, first, refusal.Stale)
	s.do(ada, Resign{})
	s.agree(Rematch, ada, bo)
	s.refuses(bo, first, refusal.Stale)
	first.After = new(s.V + 1)
	s.refuses(bo, first, refusal.Stale)
}

func TestAThousandPliesAreADraw(t *testing.T) {
	start, _ := game.ParsePosition("n..../...../.ooo./...../N.... e - 40")
	s := seated(t, Setup{Start: start})
	turns := []string{"a1E", "a5E", "a1N", "a5N"}
	for i := range MaxPlies - 1 {
		events, err := s.decide(s.Seats[s.turn()].Guest, s.move(turns[i%4]))
		if err != nil || len(events) != 1 {
			t.Fatalf("ply %d: %d events, %v", i, len(events), err)
		}
		data, _ := Codec.Encode(events[0])
		s.journal = append(s.journal, data)
		s.Apply(events[0])
	}
	s.is(s.play("a5N"), "moved ended")
	s.is(s.result(), "drawn length")
}

func TestACopyIsUntouchedByLaterEvents(t *testing.T) {
	s := seated(t, Setup{})
	s.play(elephantsWin...)
	s.agree(Rematch, ada, bo)
	s.play("@a1N", "@a5S", "@e1N")
	s.do(cy, Say{Text: "hm"})
	kept, journal := s.Table, s.journal

	s.agree(Takeback, bo, ada)
	s.play("@e2W")
	s.do("", Reseat{ada, "new"})
	s.refuses(bo, Rename{"Bob", new(game.Rhinos)}, refusal.SeatTaken)
	s.do(bo, Rename{Name: "Bob"})
	s.do("", Mute{cy, true})
	s.do(bo, Resign{})
	if want, _ := replay(s.ID, journal); !reflect.DeepEqual(kept, want) {
		t.Fatalf("the copy became\n%+v, not\n%+v", kept, want)
	}
}

func TestTwoPeopleOnOneDevice(t *testing.T) {
	s := open(t, Setup{OneDevice: true})
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(ada, Sit{game.Rhinos, "Bo"})
	s.is(s.Viewer(ada).You, "er")
	s.do(ada, Rename{"Cy", new(game.Rhinos)})
	s.is(s.Game.Players, "[{ada Ada 0} {ada Cy 0}]")
	s.play("@a1N", "@a5S")
	s.is(s.do(ada, Propose{Takeback}), "takenBack")
	s.is(s.Game.Moves(), "[@a1N]")
	s.do(ada, Resign{})
	s.is(s.result(), "e resign")
}

func TestWhoGetsAidsAndAdvice(t *testing.T) {
	help := func(s *story, who guest.ID) wire.Viewer {
		v := s.Viewer(who)
		return wire.Viewer{Aids: v.Aids, Advice: v.Advice}
	}
	none, both := wire.Viewer{}, wire.Viewer{Aids: true, Advice: true}
	s := seated(t, Setup{})
	s.is(help(s, ada), none)
	s.is(help(s, cy), both)
	s.do(ada, Resign{})
	s.is(help(s, ada), both)
	s.is(help(seated(t, Setup{Friendly: true}), ada), both)
	s.is(help(seated(t, Setup{NoAdvice: true}), cy), wire.Viewer{Aids: true})

	s = open(t, Setup{})
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(ada, SeatBot{game.Rhinos, 2})
	s.is(help(s, ada), wire.Viewer{Advice: true})
}

func TestAnImportedGameIsOnlyRead(t *testing.T) {
	s := open(t, Setup{})
	opening := Opening{
		Setup: Setup{Start: game.Start(), Imported: true, Maker: ada}, Seats: [2]*Player{{Name: "Ada"}, nil},
		Moves: []game.Move{s.move("@a1N").Move}, Result: &Result{Winner: new(game.Rhinos), Reason: ByResignation},
	}
	events, err := opening.Events(s.now)
	s.is(err, nil)
	s.journal = nil
	s.follow(events)
	s.is(s.result(), "r resign")
	s.is(s.Index().Members, []guest.ID{ada})
	s.refuses(ada, Sit{game.Rhinos, "Ada"}, refusal.SeatTaken)
	s.refuses(ada, Say{Text: "hi"}, refusal.NotAllowed)
	s.refuses(ada, Unseat{game.Elephants}, refusal.NotAllowed)

	opening.Moves = append(opening.Moves, opening.Moves[0])
	_, err = opening.Events(s.now)
	s.is(refusal.Of(err).Code, refusal.IllegalMove)
}

func TestIndexFollowsTheRoomsLife(t *testing.T) {
	setup := timed(time.Minute, 0)
	setup.Listed, setup.Maker = true, ada
	s := seated(t, setup)
	s.is(s.Index().Expires.Sub(s.now).Round(24*time.Hour), unplayedLife)
	s.play("@a1N")
	s.is(s.Index().Expires.IsZero(), true)
	s.is(s.Index().Awake, false)
	s.play("@a5S")
	running := s.Index()
	s.is(running.Awake && running.Listed && running.Finished.IsZero(), true)
	s.play("a1E")
	s.is(s.Index(), running)

	s.refuses(bo, List{false}, refusal.NotAllowed)
	s.do(bo, Resign{})
	over := s.Index()
	s.is(!over.Awake && !over.Listed && over.Expires.IsZero() && over.Finished.Equal(s.now), true)
	s.do(bo, Stand{})
	s.do(cy, Sit{game.Rhinos, "Cy"})
	s.is(s.Index().Members, []guest.ID{ada, bo, cy})
	s.is(s.Index().Expires.IsZero(), true)
	s.do(ada, List{false})
	s.is(s.Index().Listed, false)
}

func TestAFullJournalStillLetsTheGameEnd(t *testing.T) {
	s := seated(t, Setup{})
	s.V = maxVersion
	s.refuses(ada, Say{Text: "hi"}, refusal.NotAllowed)
	events, err := s.decide(ada, s.move("@a1N"))
	s.is(err, nil)
	s.is(len(events), 1)
}
