package bot

import (
	"testing"
	"testing/synctest"

	"siam/game"
)

func TestCommentaryGivesWayToMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(1)
		defer p.Close()
		won, _ := game.ParsePosition("...../...../...Eo/...../..... e")
		if err := p.cores.enter(t.Context(), forMove); err != nil {
			t.Fatal(err)
		}
		if _, err := p.Prover(t.Context(), game.Rules{}, 1)(won); err == nil {
			t.Error("it had an answer with no core free")
		}

		// A move that comes later still has the core first.
		go func() { _ = p.cores.enter(t.Context(), forMove) }()
		synctest.Wait()
		p.cores.leave()
		if _, err := p.Prover(t.Context(), game.Rules{}, 1)(won); err == nil {
			t.Error("it went ahead of a move")
		}

		p.cores.leave()
		if win, err := p.Prover(t.Context(), game.Rules{}, 1)(won); err != nil || win == nil || win.In != 1 {
			t.Errorf("with a core free it found %v, %v", win, err)
		}
	})
}
