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
	// worseChance is the chance at or under which a side stands worse.
	worseChance = 0.4
)

// Report is the review of a game.
type Report struct {
	// Plies holds the position before each move, and then the last one.
	Plies []Ply
	// TurningPoint is the index of the move that did most to decide the game, or -1.
	// There is none in a draw, or if the side that lost did not stand worse at the end.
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
	report := Report{Plies: plies, TurningPoint: -1}
	if outcome.Over {
		record.Result = game.WinFor(outcome.Winner)
	}
	if loser, found := outplayed(record.Result, plies[len(plies)-1]); found {
		report.TurningPoint = turningPoint(plies, book, loser)
	}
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

// outplayed is the side that lost the game on the board, or that is behind in an unfinished one.
func outplayed(result game.Result, last Ply) (behind game.Side, found bool) {
	behind = game.Rhinos
	if last.Chance < 0.5 {
		behind = game.Elephants
	}
	return behind, result == game.Unfinished || result == game.WinFor(behind.Other()) && last.chanceOf(behind) <= worseChance
}

// turningPoint is the loser's worst move since they last had an even game. Earlier mistakes were forgiven.
func turningPoint(plies []Ply, first int, loser game.Side) int {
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
