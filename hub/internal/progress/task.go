package progress

import (
	"fmt"
	"sync"

	"siam/game/drill"
	"siam/game/engine"
)

// Task names a puzzle or a drill, as in "puzzle/12" or "stop/3".
type Task string

// Puzzle is the task of the puzzle with a number.
func Puzzle(number int) Task { return Task(fmt.Sprint("puzzle/", number)) }

// Drill is the task of a drill.
func Drill(d drill.Drill) Task { return Task(fmt.Sprint(d.Theme, "/", d.Number)) }

// tasks are all that can be noted, which bounds the size of a Progress.
var tasks = sync.OnceValue(func() map[Task]bool {
	all := map[Task]bool{}
	for _, puzzle := range engine.Puzzles() {
		all[Puzzle(puzzle.Number)] = true
	}
	for _, theme := range drill.Themes() {
		for _, d := range drill.Of(theme) {
			all[Drill(d)] = true
		}
	}
	return all
})
