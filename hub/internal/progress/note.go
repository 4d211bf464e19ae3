package progress

import (
	"time"

	"siam/hub/internal/refusal"
)

// Note is one thing that a page says its guest has done. No note can claim a level.
type Note struct {
	Type    string `json:"type"`
	Task    Task   `json:"task"`    // of "helped" and "solved"
	Step    int    `json:"step"`    // of "step"
	Puzzles []int  `json:"puzzles"` // of "carried": those solved before the server kept progress
	Game    int64  `json:"game"`    // of "retried"
}

const (
	// MaxNotes is how many notes one request may hold.
	MaxNotes = 100
	maxStep  = 99
)

// Check refuses notes that cannot be taken.
func Check(notes []Note) error {
	if len(notes) > MaxNotes {
		return refusal.TooLarge.Saying("path.errNotes", "max", MaxNotes)
	}
	for _, n := range notes {
		switch n.Type {
		case "helped", "solved":
			if !tasks()[n.Task] {
				return refusal.BadMessage.Saying("path.errTask")
			}
		case "step":
			if n.Step < 0 || n.Step > maxStep {
				return refusal.BadMessage.New("range", "field", "step", "min", 0, "max", maxStep)
			}
		case "learned", "carried", "retried":
		default:
			return refusal.BadMessage.New("oneOf", "field", "type", "values", "step, learned, helped, solved, carried, retried")
		}
	}
	return nil
}

// change is what a checked note adds to a person's progress, to be merged into it.
func (p *Progress) change(n Note, now time.Time) (change Progress) {
	// The order of notes must hold within a request, and between nodes whose clocks differ.
	at := max(now.UnixMilli(), p.latest()+1)
	switch n.Type {
	case "step":
		change.Step, change.StepAt = n.Step, at
	case "learned":
		change.Learned = true
	case "helped":
		change.set(n.Task, Tries{First: Try{Helped, at}, Last: Try{Helped, at}})
	case "solved":
		try := Try{Clean, at}
		if p.HasHelp(n.Task, now) {
			try.Mark = Missed
		}
		tries := Tries{Solved: true, First: try, Last: try}
		if p.Tasks[n.Task].Solved {
			tries.First = Try{}
		}
		change.set(n.Task, tries)
	case "carried":
		for _, number := range n.Puzzles {
			if task := Puzzle(number); tasks()[task] {
				change.set(task, Tries{Solved: true})
			}
		}
	case "retried":
		change.Retried = []int64{n.Game}
	}
	return change
}
