package site

import (
	"strconv"

	"siam/game/engine"
)

// PuzzleNumbered returns the puzzle whose number a path holds, if there is one.
func PuzzleNumbered(number string) (puzzle engine.Puzzle, found bool) {
	puzzles := engine.Puzzles()
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(puzzles) {
		return engine.Puzzle{}, false
	}
	return puzzles[n-1], true
}
