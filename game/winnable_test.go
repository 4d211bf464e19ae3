package game_test

import (
	"math/rand/v2"
	"testing"

	"siam/game"
	"siam/game/internal/board"
)

// searchedAnimals is one more than the heaviest push needs.
const searchedAnimals = 4

// dropsByPlainSearch tries every arrangement of a few elephants that the
// generator of legal moves can reach, with all of them facing each way in turn.
func dropsByPlainSearch(rules game.Rules, rocks board.Set) bool {
	type arrangement struct{ rocks, animals board.Set }
	core := &board.Rules{Blocked: board.Set(rules.Blocked), EntryPush: rules.EntryPush}
	queue := []arrangement{{rocks: rocks}}
	seen := map[arrangement]bool{queue[0]: true}
	var moves []board.Move
	for ; len(queue) > 0; queue = queue[1:] {
		for facing := range 4 {
			var s board.State
			for cell := range int(game.CellCount) {
				if queue[0].rocks.Has(cell) {
					s.PutRock(cell)
				} else if queue[0].animals.Has(cell) {
					s.PutAnimal(cell, 0, facing)
				}
			}
			if moves = s.AppendPushes(moves[:0], core); facing == 0 {
				moves = s.AppendQuiet(moves, core)
			}
			for _, move := range moves {
				if !move.Pushes() && move.Facing() != 0 {
					continue
				}
				after := s
				if after.Play(core, move) != board.NoWinner {
					return true
				}
				if next := (arrangement{after.Rocks(), after.Animals(0)}); next.animals.Len() <= searchedAnimals && !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return false
}

func TestWinnableAgreesWithAPlainSearch(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(13, 4))
	answers := map[bool]int{}
	for i := range 300 {
		rocks := board.Set(0b01110 << 10)
		if i%2 == 1 {
			for rocks = 0; rocks.Len() < 1+i%3; {
				rocks |= board.Only(random.IntN(25))
			}
		}
		// Blocks far from the rocks seldom matter.
		near, blocked := rocks.Around(), board.Set(0)
		for range 12 {
			if cell := random.IntN(25); !rocks.Has(cell) && blocked.Len() < game.MaxBlocked && (near.Has(cell) || random.IntN(3) == 0) {
				blocked |= board.Only(cell)
			}
		}
		cells := []byte("...../...../...../...../..... e")
		for rest := rocks; rest != 0; rest &= rest - 1 {
			cells[(4-rest.First()/5)*6+rest.First()%5] = 'o'
		}
		r := game.Rules{Blocked: game.Cells(blocked), EntryPush: random.IntN(3) == 0}
		want := dropsByPlainSearch(r, rocks)
		if got := r.Winnable(position(t, string(cells))); got != want {
			t.Errorf("%s under %q: Winnable is %v, and the search finds %v", cells, r, got, want)
		}
		answers[want]++
	}
	if answers[false] < 20 || answers[true] < 20 {
		t.Errorf("the cases are lopsided: %v", answers)
	}
}

func TestAnimalsThatAreShutInCountAsTheyStand(t *testing.T) {
	for text, want := range map[string]bool{
		"...../...../.Eoo./...../..... e": true,  // one more stands on e3
		"...../...../..oo./...../..... e": false, // nobody reaches b3
	} {
		if got := rules(t, "blocked=a3,b2,b4,c2,c4,d2").Winnable(position(t, text)); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
