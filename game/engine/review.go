package engine

import "siam/game"

// Judgement marks a bad move. The empty Judgement has nothing against a move.
type Judgement string

// A blunder gives away at least 0.3 of its side's Chance. A mistake gives away
// 0.15, or is the turning point.
const (
	Mistake Judgement = "mistake"
	Blunder Judgement = "blunder"
)

const (
	blunderLoss = 0.3
	mistakeLoss = 0.15
	// turningLoss is lower, since a game that is lost little by little still has a worst move.
	turningLoss = 0.05
)

// Report is the review of a game.
type Report struct {
	// Plies holds the position before each move, and then the last one.
	Plies []Ply
	// TurningPoint is the index of the move that did most to decide the game, or -1.
	TurningPoint int
}

// Ply is a position of a reviewed game.
type Ply struct {
	Position game.Position
	// Result has no Best once a rock has fallen.
	Result
	// Played is the zero Move in the last position.
	Played    game.Move
	Judgement Judgement
}

// Review judges each move of a game, except those of a fair start. It asks analyse
// about each position in turn, which leaves it to the caller to bound, queue or cache the searches.
func Review(record game.Record, analyse func(game.Position) (Result, error)) (Report, error) {
	positions, outcome, err := record.Positions()
	if err != nil {
		return Report{}, err
	}
	plies := make([]Ply, len(positions))
	for i, p := range positions {
		plies[i].Position = p
		if i < len(record.Moves) {
			plies[i].Played = record.Moves[i]
		} else if outcome.Over {
			plies[i].Result = won(outcome.Winner, 0)
			break
		}
		if plies[i].Result, err = analyse(p); err != nil {
			return Report{}, err
		}
	}

	book := record.Book()
	for i := book; i < len(record.Moves); i++ {
		if lost := loss(plies, i); lost >= blunderLoss {
			plies[i].Judgement = Blunder
		} else if lost >= mistakeLoss {
			plies[i].Judgement = Mistake
		}
	}
	report := Report{Plies: plies, TurningPoint: turningPoint(plies, book)}
	if i := report.TurningPoint; i >= 0 && plies[i].Judgement == "" {
		plies[i].Judgement = Mistake
	}
	return report, nil
}

func (p *Ply) chanceOf(side game.Side) float64 {
	if side == game.Elephants {
		return p.Chance
	}
	return 1 - p.Chance
}

// loss is how much of its side's chance move i gave away.
func loss(plies []Ply, i int) float64 {
	if plies[i].Played == plies[i].Best {
		return 0
	}
	mover := plies[i].Position.Turn()
	return plies[i].chanceOf(mover) - plies[i+1].chanceOf(mover)
}

// turningPoint is the worst move of the side that ends behind, since it last
// had an even game. Earlier mistakes were forgiven.
func turningPoint(plies []Ply, first int) int {
	loser := game.Rhinos
	if plies[len(plies)-1].Chance < 0.5 {
		loser = game.Elephants
	}
	point, worst := -1, turningLoss
	for i := len(plies) - 2; i >= first; i-- {
		if plies[i].Position.Turn() != loser {
			continue
		}
		if lost := loss(plies, i); lost > worst {
			point, worst = i, lost
		}
		if point >= 0 && plies[i].chanceOf(loser) >= 0.5 {
			break
		}
	}
	return point
}
