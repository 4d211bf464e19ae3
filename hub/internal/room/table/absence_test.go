package table

import (
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/refusal"
)

func TestTheWaitStartsWhenTheGameDoes(t *testing.T) {
	s := open(t, timed(10*time.Minute, 5*time.Second))
	s.do(ada, Sit{game.Rhinos, "Ada"})
	s.left[game.Rhinos] = s.now
	s.wait(65 * time.Second)
	s.do(bo, Sit{game.Elephants, "Bo"})
	s.refuses(bo, Unseat{game.Rhinos}, refusal.NotAllowed)
	s.wait(30 * time.Second)
	s.play("@a1N")
	s.wait(timedClaimWait - time.Second)
	s.refuses(bo, Claim{}, refusal.NotAllowed)
	s.wait(time.Second)

	s.is(s.do(bo, Claim{}), "ended")
	s.is(s.Game.Result.CalledOff(), true)
	s.is(s.Score, [2]float64{})
}

func TestTheWaitStartsAgainWhenAPauseEnds(t *testing.T) {
	s := seated(t, timed(time.Hour, 0))
	s.play("@a1N", "@e5S")
	s.agree(Pause, ada, bo)
	s.do(bo, Propose{Resume})
	s.left[game.Rhinos] = s.now
	s.wait(time.Hour)
	s.do(ada, Accept{Resume})
	s.refuses(ada, Claim{}, refusal.NotAllowed)
	s.wait(timedClaimWait)
	s.do(ada, Claim{})
	s.is(s.result(), "e abandoned")
}

func TestAClaimWinsAgainstOneWhoMovedOrAtAParty(t *testing.T) {
	atParty := timed(time.Hour, 0)
	atParty.Party = "party"
	for want, c := range map[string]struct {
		setup  Setup
		absent game.Side
	}{"r abandoned": {timed(time.Hour, 0), game.Elephants}, "e abandoned": {atParty, game.Rhinos}} {
		s := seated(t, c.setup)
		s.play("@a1N")
		s.left[c.absent] = s.now
		s.wait(timedClaimWait)
		s.do(s.Seats[c.absent.Other()].Guest, Claim{})
		s.is(s.result(), want)
		s.is(s.Score[c.absent.Other()], 1)
	}
}

func TestAStoredAbandonmentWithNoWinnerKeepsItsHalfPoints(t *testing.T) {
	s := seated(t, Setup{})
	table, err := replay(s.ID, append(s.journal, []byte(`{"kind":"ended","at":1800000004011,"data":{"reason":"abandoned"}}`)))
	s.is(err, nil)
	s.is(table.Score, [2]float64{0.5, 0.5})
}
