// Package eval judges a position without searching. Every push runs along one
// rank or file, so the score is mostly a sum over those ten lines, each looked
// up whole in a table. The same look-up tells whether a rock can fall at once.
// The tables are compiled from weights that package tune learns by self-play.
package eval

import (
	"math"

	"siam/game/internal/board"
)

const (
	// Scale is the score at which the odds of winning are e to 1.
	Scale = 256
	// Limit bounds a score, either way.
	Limit = 20000
)

// Chance is the expected result, from 0 to 1, of the side that has a score.
func Chance(score int) float64 { return 1 / (1 + math.Exp(-float64(score)/Scale)) }

// Verdict is a position as the side to move sees it.
type Verdict struct {
	Score int16
	// Wins is set when it can push a rock off and win.
	Wins bool
	// Threatened is set when its opponent could, given the move.
	Threatened bool
}

// Judge judges positions under one set of rules.
type Judge struct {
	tables *tables
	rules  board.Rules
	// Each line's code starts from one of these, which picks its class's table.
	open, walled [Lines]uint32
	// armed is the alarms that count, by the herds on the board: entering by
	// a push takes the variant, and an animal in reserve.
	armed [herdFeatures]tally
}

// Judge readies m for a set of rules.
func (m *Model) Judge(rules board.Rules) Judge {
	j := Judge{rules: rules, walled: wallCodes(rules.Blocked)}
	if rules.EntryPush {
		j.tables = m.entryPush()
	} else {
		j.tables = m.standard()
	}
	for line, class := range classOf {
		j.open[line] = uint32(class * lineCodes)
		j.walled[line] += j.open[line]
	}
	for herds := range j.armed {
		j.armed[herds] = pushAlarms
		if rules.EntryPush && herds/(board.Herd+1) < board.Herd {
			j.armed[herds] |= moverAlarms
		}
		if rules.EntryPush && herds%(board.Herd+1) < board.Herd {
			j.armed[herds] |= waiterAlarms
		}
	}
	return j
}

// Verdict judges s, in which no rock has just fallen.
func (j *Judge) Verdict(s *board.State) Verdict {
	var whole sum
	j.add(&whole, s)
	return j.verdict(whole.total, whole.herds, exits(s))
}

// ThreatLine is a rank or file along which the waiting side threatens to win.
// Only a push, or a move that touches one of its cells, can parry that.
func (j *Judge) ThreatLine(s *board.State) board.Set {
	var codes [Lines]uint32
	j.code(&codes, s)
	threats := j.armed[herds(s)] & waiterAlarms
	for line, code := range &codes {
		if tallyOf(j.tables.lines[code])&threats != 0 {
			return cellsOfLine(line)
		}
	}
	return 0
}

func (j *Judge) code(codes *[Lines]uint32, s *board.State) {
	if j.rules.BlockedAt(s.Ply()) != 0 {
		*codes = j.walled
	} else {
		*codes = j.open
	}
	addCodes(codes, s)
}

func (j *Judge) add(whole *sum, s *board.State) {
	j.code(&whole.codes, s)
	var total tally
	for line, code := range &whole.codes {
		whole.lines[line] = tallyOf(j.tables.lines[code])
		total += whole.lines[line]
	}
	rocks, opponents := rockCells(s), s.Animals(s.Turn()^1)
	for animals := s.Animals(0) | s.Animals(1); animals != 0; animals &= animals - 1 {
		cell := animals.First()
		total += j.tables.place(int(opponents>>cell), cell, s.FacingAt(cell), &rocks)
	}
	whole.total, whole.herds = total, herds(s)
}

func (j *Judge) verdict(total tally, herds, exits int) Verdict {
	score := int(total>>16) + int(j.tables.herds[herds]) + int(j.tables.exits[exits&3])
	alarms := total & j.armed[herds]
	return Verdict{int16(min(max(score, -Limit), Limit)), alarms&moverAlarms != 0, alarms&waiterAlarms != 0}
}

// rockCells lists the rocks, with board.Outside for each that is missing.
func rockCells(s *board.State) (cells [3]int) {
	rocks := s.Rocks()
	for i := range cells {
		cells[i] = (rocks | board.Only(board.Outside)).First()
		rocks &= rocks - 1
	}
	return cells
}
