package table

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"siam/game"
	"siam/game/engine"
	"siam/hub/internal/refusal"
)

const fourMoves = "moved moved moved moved"

func fair(setup Setup) Setup {
	setup.FairStart = true
	return setup
}

// playAny makes the first legal move, which is an entry.
func (s *story) playAny() string {
	s.Helper()
	return s.play(s.Game.Rules.AppendMoves(nil, s.Game.Position())[0].String())
}

func TestAFairStartIsPlayedOnceBothSeatsAreTaken(t *testing.T) {
	s := open(t, fair(Setup{}))
	s.is(s.do(ada, Sit{game.Elephants, "Ada"}), "seated")
	s.is(s.Snapshot(ada, s.now).Moves, "[]")
	s.is(s.do(bo, Sit{game.Rhinos, "Bo"}), fourMoves+" seated")

	snapshot := s.Snapshot(ada, s.now)
	positions, _, err := game.Record{Start: snapshot.Start, Moves: snapshot.Moves}.Positions()
	s.is(err, nil)
	s.is(positions[snapshot.Book], snapshot.Position)
	s.is(slices.ContainsFunc(engine.FairStarts(game.Rules{}), func(moves []game.Move) bool { return slices.Equal(moves, snapshot.Moves) }), true)

	// Nobody has moved, so seats can still change, and the room may expire.
	s.is(s.Index().Expires.IsZero(), false)
	s.is(s.do(bo, Stand{}), "stood")
	s.is(s.do(ada, SeatBot{game.Rhinos, 2}), "seated")
	s.is(s.Game.Moves(), snapshot.Moves)
}

func TestTheMovesOfAFairStartAreNotThePlayers(t *testing.T) {
	s := seated(t, fair(timed(time.Minute, time.Second)))
	s.refuses(bo, Propose{Takeback}, refusal.NotAllowed)
	s.wait(time.Hour)
	s.playAny()
	s.refuses(bo, Propose{Takeback}, refusal.NotAllowed)
	s.is(s.ticking(), false)
	s.playAny()
	s.is(s.ticking(), true)
	s.is(s.leftAt(s.now), [2]int64{60_000, 60_000})
	s.is(s.agree(Takeback, ada, bo), "takenBack")
	s.is(s.Game.Moves(), s.Game.Book)
	s.is(s.leftAt(s.now), [2]int64{60_000, 60_000})

	s.left[game.Rhinos] = s.now
	s.wait(time.Hour)
	s.refuses(ada, Claim{}, refusal.NotAllowed)
	s.playAny()
	s.wait(time.Hour)
	s.do(ada, Claim{})
	s.is(s.Game.Unscored, true)
}

func TestFirstMoveDeadlinesCountFromAFairStart(t *testing.T) {
	s := seated(t, fair(Setup{Party: "party", FirstMoveMs: 30_000}))
	s.playAny()
	s.wait(30 * time.Second)
	s.do("", Timeout{})
	s.is(s.Game.Result.Reason, ByAbandonment)
	s.is(*s.Game.Result.Winner, game.Elephants)

	perMove := Control{InitialMs: day.Milliseconds(), Days: 1}
	s = seated(t, fair(Setup{Control: &[2]Control{perMove, perMove}}))
	s.wait(day - time.Second)
	s.is(s.do("", Timeout{}), "")
	s.wait(time.Second)
	s.do("", Timeout{})
	s.is(s.Game.Unscored, true)
}

func TestEachGameOfARoomHasAnotherFairStart(t *testing.T) {
	s := seated(t, Setup{})
	s.do(ada, Resign{})
	s.do(ada, ProposeTerms{Terms{FairStart: true}})
	s.refuses(bo, Accept{Rematch}, refusal.Stale)
	s.is(s.do(bo, AcceptTerms{Terms{FairStart: true}}), "newGame "+fourMoves)
	for range 10 {
		last := s.Game.Book
		s.do(ada, Resign{})
		s.is(s.agree(Rematch, ada, bo), "newGame "+fourMoves)
		s.is(slices.Equal(s.Game.Book, last), false)
	}
	s.do(ada, Resign{})
	s.do(ada, Stand{})
	s.is(s.do(cy, Sit{game.Rhinos, "Cy"}), "seated newGame "+fourMoves)
	s.do(cy, Resign{})
	s.do(cy, ProposeTerms{Terms{}})
	s.is(s.do(bo, AcceptTerms{Terms{}}), "newGame")
}

func TestRoomsShareAFairStartByItsSeedOrItsMoves(t *testing.T) {
	bookOf := func(o Opening, at int64) string {
		o.Setup, o.Seats = Setup{Start: game.Start(), FairStart: true}, [2]*Player{Bot(1), Bot(1)}
		events, err := o.Events(time.UnixMilli(at))
		if err != nil {
			return string(refusal.Of(err).Code)
		}
		s := &story{T: t, Table: Table{ID: "room"}}
		s.follow(events)
		s.is(s.Game.Moves(), s.Game.Book)
		return fmt.Sprint(s.Game.Book)
	}
	s, drawn := open(t, Setup{}), map[string]bool{}
	for at := range int64(600) {
		drawn[bookOf(Opening{}, at)] = true
	}
	s.is(len(drawn), len(engine.FairStarts(game.Rules{})))
	s.is(bookOf(Opening{Seed: 7}, 1), bookOf(Opening{Seed: 7}, 2))
	a1 := s.move("@a1N").Move
	s.is(bookOf(Opening{Moves: []game.Move{a1}}, 1), "[@a1N]")
	s.is(bookOf(Opening{Moves: []game.Move{a1, a1}}, 1), refusal.IllegalMove)
}

func TestRulesOutsideTheBookNeedASearch(t *testing.T) {
	custom := game.Rules{OneExit: true, Blocked: game.CellsOf(0)}
	_, err := Opening{Setup: Setup{Rules: custom, Start: game.Start(), FairStart: true}}.Events(time.Now())
	s := seated(t, fair(Setup{}))
	s.is(errors.Is(err, NoStart{custom, game.Start()}), true)
	s.do(ada, Resign{})
	s.refuses(ada, ProposeTerms{Terms{Rules: custom, FairStart: true}}, refusal.BadMessage)
}

func TestTheThirdOccurrenceOfAPositionDraws(t *testing.T) {
	shuffle := []string{"a1E", "a5E", "a1N", "a5S"}
	begin := func(setup Setup) *story {
		s := seated(t, setup)
		s.play("@a1N", "@a5S")
		s.play(shuffle...)
		s.is(s.play(shuffle[:3]...), "moved")
		return s
	}
	s := begin(Setup{})
	s.is(s.play("a5S"), "moved")

	// The block on c1 ended after the first occurrence, which makes that another position.
	s = begin(Setup{Repetition: true, Rules: game.Rules{Blocked: game.CellsOf(2), BlockedPlies: 3}})
	s.is(s.play("a5S"), "moved")
	s.is(s.play("a1E"), "moved ended")

	// What was taken back did not occur.
	s = begin(Setup{Repetition: true})
	s.agree(Takeback, ada, bo)
	s.is(s.play("a1N"), "moved")
	s.is(s.play("a5S"), "moved ended")
	s.is(*s.Game.Result, Result{Reason: ByRepetition})
	s.is(s.Score, [2]float64{0.5, 0.5})

	// A rematch keeps the rule, and its start counts as an occurrence.
	s.agree(Rematch, ada, bo)
	s.is(s.play("@a1N", "@a5S", "a1@", "a5@", "@b1N", "@b5S", "b1@"), "moved")
	s.is(s.play("b5@"), "moved ended")
}
