package table

import (
	"fmt"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

var oneExit = Terms{Rules: game.Rules{OneExit: true}}

func TestOtherTermsTakeAnAcceptanceThatNamesThem(t *testing.T) {
	s := seated(t, timed(time.Minute, 0))
	s.refuses(ada, ProposeTerms{oneExit}, refusal.NotAllowed)
	s.do(ada, Resign{})
	s.is(s.do(ada, ProposeTerms{oneExit}), "offered")
	s.is(s.do(ada, ProposeTerms{oneExit}), "")
	s.refuses(bo, Accept{Rematch}, refusal.Stale)
	s.refuses(bo, AcceptTerms{Terms{Rules: oneExit.Rules, Control: s.Game.Control}}, refusal.Stale)
	s.refuses(ada, AcceptTerms{oneExit}, refusal.Stale)

	// Offers that cross replace one another until they are the same.
	s.is(s.do(bo, Propose{Rematch}), "offered")
	s.refuses(ada, AcceptTerms{oneExit}, refusal.Stale)
	s.is(s.do(ada, ProposeTerms{Terms{}}), "offered")
	s.is(s.do(bo, ProposeTerms{oneExit}), "offered")
	s.is(s.do(ada, ProposeTerms{oneExit}), "newGame")
	s.is(s.Game.terms(), oneExit)
	s.is(s.Score, [2]float64{1, 0})

	s.do(ada, Resign{})
	s.is(s.agree(Rematch, ada, bo), "newGame")
	s.is(s.Game.terms(), oneExit)
}

func TestTermsThatChangeNothingAreAPlainRematch(t *testing.T) {
	s := seated(t, Setup{Control: &[2]Control{{InitialMs: 60_000}, {InitialMs: 300_000}}})
	s.do(ada, Resign{})
	s.do(ada, ProposeTerms{Terms{Control: &[2]Control{{InitialMs: 300_000}, {InitialMs: 60_000}}}})
	s.is(s.do(bo, Accept{Rematch}), "newGame")
	s.is(s.leftAt(s.now), [2]int64{300_000, 60_000})
}

func TestEachGameKeepsItsOwnRules(t *testing.T) {
	s := seated(t, Setup{})
	s.play("@c1N")
	s.do(ada, Resign{})
	s.refuses(ada, ProposeTerms{Terms{Rules: game.Rules{Blocked: game.CellsOf(12)}}}, refusal.BadMessage)
	crosses := Terms{Rules: game.Presets()[1].Rules}
	s.do(ada, ProposeTerms{crosses})
	s.do(bo, AcceptTerms{crosses})
	s.refuses(bo, s.move("@c1N"), refusal.IllegalMove)
	s.is(s.Card().Rules, crosses.Rules)
	s.is(s.Snapshot(cy, s.now).Rules, crosses.Rules)
	s.is(s.Summary(New(s.ID)).Parts[0].Head.(Card).Rules, game.Rules{})
}

func TestAWinAgainstTheComputerOpensItsNextLevel(t *testing.T) {
	s := open(t, Setup{})
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(ada, SeatBot{game.Rhinos, wire.BotLevels - 1})
	s.refuses(ada, NextLevel{}, refusal.NotAllowed)
	s.do("", Forfeit{Winner: new(game.Rhinos)})
	s.refuses(ada, NextLevel{}, refusal.NotAllowed)
	s.is(s.do(ada, ProposeTerms{oneExit}), "newGame")
	s.do("", Forfeit{Winner: new(game.Rhinos)})
	s.refuses(cy, NextLevel{}, refusal.NotSeated)
	s.is(s.do(ada, NextLevel{}), "stood seated newGame")
	s.is(s.BotToMove(), wire.BotLevels)
	s.do("", Forfeit{Winner: new(game.Rhinos)})
	s.refuses(ada, NextLevel{}, refusal.NotAllowed)
}

func TestATeachingGameHelpsOnePlayerUntilEitherEndsIt(t *testing.T) {
	s := seated(t, Setup{})
	helped := func() [2]bool { return [2]bool{s.Viewer(ada).Aids, s.Viewer(bo).Advice} }
	s.do(bo, Propose{Learn})
	s.is(s.do(ada, Propose{Learn}), "offered")
	s.do(bo, Decline{Learn})
	s.is(helped(), [2]bool{})
	s.do(bo, Propose{Learn})
	s.is(s.do(ada, Propose{Teach}), "teaching")
	s.is(helped(), [2]bool{false, true})
	s.refuses(ada, Propose{Learn}, refusal.NotAllowed)

	s.play("@a1N", "@a5S", "@b1N")
	s.is(s.do(ada, Propose{Takeback}), "offered")
	s.is(s.do(bo, Propose{Takeback}), "takenBack")
	s.is(s.Game.Moves(), "[@a1N]")

	s.do(bo, Resign{})
	s.agree(Rematch, ada, bo)
	s.is(helped(), [2]bool{false, true})
	s.refuses(cy, EndTeaching{}, refusal.NotSeated)
	s.is(s.do(ada, EndTeaching{}), "teaching")
	s.is(helped(), [2]bool{})

	s.agree(Teach, ada, bo)
	s.do(ada, Stand{})
	s.do(cy, Sit{game.Rhinos, "Cy"})
	s.is(s.Viewer(bo).Aids || s.Viewer(cy).Aids, false)
}

func TestAPartyHasNoTeachingAndNoQueue(t *testing.T) {
	s := seated(t, Setup{Party: "party"})
	s.refuses(ada, Propose{Learn}, refusal.NotAllowed)
	s.refuses(cy, JoinQueue{"Cy"}, refusal.NotAllowed)
}

// with carries out an action while some of the queue are here.
func (s *story) with(here []guest.ID, who guest.ID, action Action) {
	s.Helper()
	events, err := s.Decide(action, Call{Guest: who, Now: s.now, Waiting: here})
	s.is(err, nil)
	s.follow(events)
}

func TestASeatThatIsGivenUpGoesToTheFirstInTheQueueWhoIsHere(t *testing.T) {
	s := seated(t, Setup{})
	s.play("@a1N")
	for _, who := range []guest.ID{cy, "di", "di", "ed", "flo"} {
		s.do(who, JoinQueue{string(who)})
	}
	s.do("flo", LeaveQueue{})
	s.is(len(s.Queue), 3)
	s.refuses(ada, JoinQueue{"Ada"}, refusal.AlreadySeated)
	s.refuses(bo, GiveWay{game.Rhinos}, refusal.NotAllowed)

	s.is(s.do(bo, Resign{}), "ended")
	s.refuses(ada, GiveWay{game.Rhinos}, refusal.SeatTaken)
	s.refuses(bo, GiveWay{game.Rhinos}, refusal.NotAllowed) // nobody is here
	s.with([]guest.ID{"di", "ed"}, bo, GiveWay{game.Rhinos})
	s.is(s.Game.Players, "[{ada Ada 0} {di di 0}]")
	s.is(len(s.Queue), 1)

	s.is(s.do("di", Stand{}), "stood unqueued")
	s.refuses(cy, JoinQueue{"Cy"}, refusal.NotAllowed)
}

func TestAFullQueueMakesRoomOnlyAtTheCostOfSomeoneAway(t *testing.T) {
	s := seated(t, Setup{})
	var here []guest.ID
	for i := range maxQueue {
		here = append(here, guest.ID(fmt.Sprint(i)))
		s.do(here[i], JoinQueue{"Fan"})
	}
	_, err := s.Decide(JoinQueue{"Cy"}, Call{Guest: cy, Waiting: here})
	s.is(refusal.Of(err).Code, refusal.NotAllowed)
	s.with(here[1:], cy, JoinQueue{"Cy"})
	s.is([]guest.ID{s.Queue[0].Guest, s.Queue[maxQueue-1].Guest}, "[1 cy]")
}

func TestAFinishedGameNamesThoseWhoPlayedIt(t *testing.T) {
	s := seated(t, Setup{})
	s.do(bo, Resign{})
	s.do(ada, Stand{})
	s.do(bo, Stand{})
	s.do(bo, Sit{game.Elephants, "Bo"})
	past := s.Snapshot(bo, s.now).Games[0]
	s.is([]string{past.Players.E, past.You, s.Snapshot("", s.now).Games[0].You}, "[Ada r ]")
}
