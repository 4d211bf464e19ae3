package table

import (
	"fmt"
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

func TestADrawNeedsBoth(t *testing.T) {
	s := seated(t, Setup{})
	s.refuses(bo, Accept{Draw}, refusal.Stale)
	s.refuses(cy, Propose{Draw}, refusal.NotSeated)
	s.do(ada, Propose{Draw})
	s.is(s.do(ada, Propose{Draw}), "")
	s.refuses(ada, Accept{Draw}, refusal.Stale)
	s.is(s.play("@a1N"), "moved")
	s.is(s.play("@a5S"), "declined moved")

	s.do(ada, Propose{Draw})
	s.do(bo, Decline{Draw})
	s.refuses(ada, Propose{Draw}, refusal.NotAllowed)
	s.play("a1E")
	s.do(ada, Propose{Draw})
	s.do(bo, Propose{Draw})
	s.is(s.result(), "drawn agreed")
	s.is(s.Score, [2]float64{0.5, 0.5})
}

func TestATakebackUndoesTheAskersLastMove(t *testing.T) {
	s := seated(t, Setup{})
	s.refuses(ada, Propose{Takeback}, refusal.NotAllowed)
	s.play("@a1N")
	s.refuses(bo, Propose{Takeback}, refusal.NotAllowed)
	s.play("@a5S", "a1E")
	s.agree(Takeback, ada, bo)
	s.is(s.Game.Moves(), "[@a1N @a5S]")
	s.do(ada, Propose{Takeback})
	s.is(s.play("a1S"), "declined moved")
	s.agree(Takeback, bo, ada)
	s.is(s.Game.Moves(), "[@a1N]")
}

func TestARematchSwapsSidesAndKeepsTheSeries(t *testing.T) {
	s := seated(t, Setup{})
	s.refuses(ada, Propose{Rematch}, refusal.NotAllowed)
	s.play(elephantsWin...)
	s.agree(Rematch, bo, ada)
	s.is(s.Viewer(ada).You, "r")
	s.is(s.Score, [2]float64{0, 1})
	s.do(bo, Resign{})
	s.is(s.Score, [2]float64{0, 2})
	s.is(len(s.Games()[0].Steps), 9)
	s.is(s.Snapshot("", s.now).Games[1].Players, "{Bo Ada}")
}

func TestAGroupSharesARoom(t *testing.T) {
	s := seated(t, Setup{})
	s.do(bo, Stand{})
	s.do(cy, Sit{game.Rhinos, "Cy"})
	s.play("@a1N")
	s.refuses(cy, Stand{}, refusal.NotAllowed)
	s.do(cy, Resign{})

	s.refuses(bo, Unseat{game.Rhinos}, refusal.NotAllowed)
	s.left[game.Rhinos] = s.now
	s.wait(unseatWait - time.Second)
	s.refuses(bo, Unseat{game.Rhinos}, refusal.NotAllowed)
	s.wait(time.Second)
	s.do(bo, Unseat{game.Rhinos})
	s.is(s.do(bo, Sit{game.Rhinos, "Bo"}), "seated newGame")
	s.is(s.Score, [2]float64{})
	s.is(s.Games()[0].Players[game.Rhinos].Name, "Cy")
	s.is(s.Game.Players[game.Rhinos].Name, "Bo")
}

func TestAGameIsClaimedAfterAWait(t *testing.T) {
	for name, c := range map[string]struct {
		setup  Setup
		before func(*story)
		wait   time.Duration
	}{
		"timed":              {timed(time.Hour, 0), func(*story) {}, timedClaimWait},
		"untimed":            {Setup{}, func(*story) {}, slowClaimWait},
		"untimed at a party": {Setup{Party: "party"}, func(*story) {}, partyClaimWait},
		"paused":             {timed(time.Hour, 0), func(s *story) { s.agree(Pause, ada, bo) }, slowClaimWait},
		"played over days": {Setup{}, func(s *story) {
			s.wait(2 * time.Hour)
			s.play("@a5S", "a1E")
		}, slowClaimWait},
		"left overnight": {Setup{}, func(s *story) { s.wait(12 * time.Hour) }, slowClaimWait - 12*time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			s := seated(t, c.setup)
			s.play("@a1N", "@e5S", "@b1N")
			c.before(s)
			s.refuses(ada, Claim{}, refusal.NotAllowed)
			s.left[game.Rhinos] = s.now
			s.is(s.Patience(game.Rhinos, Call{Now: s.now, Left: [2]time.Time{s.now, s.now}}), c.wait)
			s.wait(c.wait - time.Second)
			s.refuses(ada, Claim{}, refusal.NotAllowed)
			s.refuses(cy, Unseat{game.Rhinos}, refusal.NotAllowed)
			s.wait(time.Second)
			s.do(ada, Claim{})
			s.is(s.result(), "e abandoned")
		})
	}
}

func TestASlowGameIsNotClaimedByWhoeverHoldsItUp(t *testing.T) {
	s := seated(t, Setup{})
	s.play("@a1N")
	s.left[game.Elephants] = s.now
	s.wait(10 * slowClaimWait)
	s.refuses(bo, Claim{}, refusal.NotAllowed)
}

func TestASeatIsCarriedOnce(t *testing.T) {
	s := seated(t, Setup{Maker: ada})
	s.play(elephantsWin...)
	issue := func(code string) { s.do(ada, IssueCarry{guest.Digest(code)}) }
	s.refuses(cy, IssueCarry{"x"}, refusal.NotSeated)
	issue("old")
	s.wait(CarryLife)
	s.refuses(cy, Carry{"old"}, refusal.NotAllowed)

	issue("replaced")
	issue("code")
	s.agree(Rematch, ada, bo)
	s.refuses(cy, Carry{"replaced"}, refusal.NotAllowed)
	s.refuses(bo, Carry{"code"}, refusal.AlreadySeated)
	s.is(s.do(ada, Carry{"code"}), "")
	s.do(cy, Carry{"code"})
	s.is(s.Viewer(cy).You, "r")
	s.is(s.Viewer(cy).Maker, true)
	s.is(s.Viewer(ada).You, "")
	s.is(s.Index().Members, []guest.ID{cy, bo})
	s.refuses("another", Carry{"code"}, refusal.NotAllowed)
}

func TestSpectatorsWordsReachThePlayersAfterTheGame(t *testing.T) {
	s := open(t, Setup{})
	texts := func(who guest.ID) (said []string) {
		for _, line := range s.ChatFor(who) {
			said = append(said, line.Text)
		}
		return said
	}
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(cy, Say{Name: "Cy", Text: "before"})
	s.do(bo, Sit{game.Rhinos, "Bo"})
	s.do(cy, Say{Name: "Cy", Text: "hint"})
	s.do(bo, Say{Name: "not Bo", Text: "hello"})
	s.is(texts(ada), "[before hello]")
	s.is(texts(cy), "[before hint hello]")
	s.is(s.Chat[2].Name, "Bo")
	during := s.V
	s.is(s.Unhushed(during), false)

	s.do(bo, Resign{})
	s.is(s.Unhushed(during), true)
	s.agree(Rematch, ada, bo)
	s.do(cy, Say{Text: "another hint"})
	s.is(texts(ada), "[before hint hello]")

	s.do("", Mute{cy, true})
	s.refuses(cy, Say{Text: "boo"}, refusal.NotAllowed)
	s.do("", Mute{cy, false})
	for i := range keptLines {
		s.do(cy, Say{Text: fmt.Sprint(i)})
	}
	s.is(len(s.Chat), keptLines)
	s.is(s.Chat[0].Text, "0")
}

func TestTheComputerAtTheTable(t *testing.T) {
	s := open(t, Setup{})
	s.refuses(cy, SeatBot{game.Rhinos, 3}, refusal.NotSeated)
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(ada, SeatBot{game.Rhinos, 3})
	s.refuses(cy, Unseat{game.Rhinos}, refusal.NotSeated)
	s.is(s.Awake(), false)
	s.play("@a1N")
	s.is(s.BotToMove(), 3)
	s.is(s.Awake(), true)

	reply := BotMove{s.move("@a5S").Move, s.V}
	s.is(s.do(ada, Propose{Takeback}), "takenBack")
	s.play("@a1E")
	s.refuses("", reply, refusal.Stale)
	reply.After = s.V
	s.do("", reply)
	s.refuses(ada, Propose{Draw}, refusal.NotAllowed)
	s.do(ada, Resign{})
	s.is(s.do(ada, Propose{Rematch}), "newGame")
	s.is(s.BotToMove(), 3)
	s.is(s.do(ada, Unseat{game.Elephants}), "stood")
}

func TestAPartysRoomHoldsOneGame(t *testing.T) {
	s := seated(t, Setup{Party: "party"})
	s.refuses(ada, Stand{}, refusal.NotAllowed)
	s.refuses(ada, Propose{Pause}, refusal.NotAllowed)
	s.refuses(ada, IssueCarry{"x"}, refusal.NotAllowed)
	s.do("", Forfeit{Winner: new(game.Rhinos)})
	s.is(s.result(), "r abandoned")
	s.is(s.do("", Forfeit{}), "")
	s.refuses(ada, Propose{Rematch}, refusal.NotAllowed)
}
