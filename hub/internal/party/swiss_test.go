package party

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"siam/hub/internal/party/lobby"
)

// The last result of a round is the dearest: it moves tie-breaks, and brings all the next round's pairings.
func TestTheResultThatEndsASwissRoundCostsAPhoneLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v, start := newVenue(t, lobby.MaxMembers-1), begin(lobby.Swiss)
		start.Settings.Rounds, start.Settings.Games = 9, 2
		random := rand.New(rand.NewPCG(1, 0))
		v.must(v.parties.Do(t.Context(), v.id, func(p *party) error {
			p.random = rand.New(rand.NewPCG(1, 1))
			return nil
		}))
		v.must(v.act("host", start))
		decide := func(games []gameField) {
			for _, game := range games {
				outcome := []lobby.Outcome{lobby.ElephantsWin, lobby.RhinosWin, lobby.Draw}[random.IntN(11)/5]
				v.must(v.act("host", lobby.Command{Type: "correct", Game: game.ID, Outcome: outcome}))
			}
		}
		f := v.follow("1", With{Changes: true, TopBoards: true})
		for range 3 {
			decide(v.see().Games)
			games := v.see().Games
			decide(games[1:])
			v.check()
			f.takeBytes()
			decide(games[:1])
			v.check(f)
			cost := f.takeBytes()
			if t.Logf("%d bytes", cost); cost == 0 || cost > resultBytes {
				t.Errorf("%d bytes", cost)
			}
		}
	})
}
