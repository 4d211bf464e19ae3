// Package progress keeps what each person has learned: the lesson, drills,
// puzzles, retried games and the levels that they have beaten.
//
// Each browser has its own stored Progress, and a person's is the merge of their
// browsers'. So a join needs no write, and an undone join gives each its own back.
package progress

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Progress is stored as JSON: a field may be added, and none may change. Times are in milliseconds since 1970.
type Progress struct {
	Learned bool `json:"learned,omitzero"`
	// Step is where the lesson goes on, from 0, as of StepAt.
	Step    int            `json:"step,omitzero"`
	StepAt  int64          `json:"stepAt,omitzero"`
	Tasks   map[Task]Tries `json:"tasks,omitempty"`
	Beaten  []int          `json:"beaten,omitempty"`  // levels
	Retried []int64        `json:"retried,omitempty"` // games, by when they began
}

// keptRetries is how many of the latest retried games are remembered.
const keptRetries = 20

// Tries is what has come of one task.
type Tries struct {
	Solved bool `json:"solved,omitzero"`
	// First is how the first try went, and Last how the latest did. Both are zero for a task that was carried over.
	First Try `json:"first,omitzero"`
	Last  Try `json:"last,omitzero"`
}

// Try is how a try stood at a time.
type Try struct {
	Mark Mark  `json:"mark"`
	At   int64 `json:"at"`
}

// Mark is how a try stands.
type Mark string

// The marks.
const (
	Clean  Mark = "clean"  // solved with no hint and no slip
	Helped Mark = "helped" // has had a hint or a slip, and is yet to be solved
	Missed Mark = "missed" // solved with help
)

// A missed puzzle comes back once so many others have been tried, or after so long.
const (
	restTasks = 3
	restTime  = 24 * time.Hour
)

// merge adds another browser's progress.
func (p *Progress) merge(other Progress) {
	p.Learned = p.Learned || other.Learned
	if other.StepAt > p.StepAt {
		p.Step, p.StepAt = other.Step, other.StepAt
	}
	for task, theirs := range other.Tasks {
		tries := p.Tasks[task]
		tries.Solved = tries.Solved || theirs.Solved
		if theirs.First.At != 0 && (tries.First.At == 0 || theirs.First.At < tries.First.At) {
			tries.First = theirs.First
		}
		if theirs.Last.At > tries.Last.At {
			tries.Last = theirs.Last
		}
		p.set(task, tries)
	}
	p.Beaten = union(p.Beaten, other.Beaten)
	p.Retried = union(p.Retried, other.Retried)
	p.Retried = p.Retried[max(0, len(p.Retried)-keptRetries):]
}

func union[T cmp.Ordered](a, b []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (p *Progress) set(task Task, tries Tries) {
	if p.Tasks == nil {
		p.Tasks = map[Task]Tries{}
	}
	p.Tasks[task] = tries
}

// latest is the time of the last thing that was noted.
func (p *Progress) latest() int64 {
	at := p.StepAt
	for _, tries := range p.Tasks {
		at = max(at, tries.Last.At)
	}
	return at
}

// HasRetried reports whether a game's mistakes were opened. A game from before all
// that are remembered counts too, since there is no room to note it.
func (p *Progress) HasRetried(beganMs int64) bool {
	return slices.Contains(p.Retried, beganMs) || len(p.Retried) == keptRetries && beganMs < p.Retried[0]
}

// Stamp changes with every note that counts, so that a page can tell that it is out of date.
func (p *Progress) Stamp() string {
	return fmt.Sprint(p.Learned, len(p.Tasks), p.latest(), p.Retried)
}

// Due reports whether a task that needed help is ready to come back.
func (p *Progress) Due(task Task, now time.Time) bool {
	last := p.Tasks[task].Last
	if last.Mark != Helped && last.Mark != Missed {
		return false
	}
	since := 0
	for _, tries := range p.Tasks {
		if tries.Last.At > last.At {
			since++
		}
	}
	return since >= restTasks || now.Sub(time.UnixMilli(last.At)) >= restTime
}

// HasHelp reports whether solving a task now would be solving it with help: it has
// had a hint or a slip, and has not come back since. Coming back starts a new try.
func (p *Progress) HasHelp(task Task, now time.Time) bool {
	mark := p.Tasks[task].Last.Mark
	return (mark == Helped || mark == Missed) && !p.Due(task, now)
}
