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
	return j
}

// Verdict judges s, in which no rock has just fallen.
func (j *Judge) Verdict(s *board.State) Verdict {
	t := j.tables
	var codes [Lines]uint32
	j.code(&codes, s)
	score, alarms := int(t.herds[herds(s)])+int(t.exits[exits(s)&3]), int16(0)
	for _, code := range &codes {
		entry := t.lines[code]
		score += int(entry >> alarmBits)
		alarms |= entry
	}

	rocks, missing := s.Rocks(), board.Only(board.Outside)
	first := (rocks | missing).First()
	rocks &= rocks - 1
	second := (rocks | missing).First()
	third := (rocks&(rocks-1) | missing).First()
	opponents := s.Animals(s.Turn() ^ 1)
	for animals := s.Animals(0) | s.Animals(1); animals != 0; animals &= animals - 1 {
		cell := animals.First()
		near := &t.places[opponents>>cell&1][cell][s.FacingAt(cell)&3]
		score += int(near[first]) + int(near[second]) + int(near[third])
	}

	alarms &= j.armed(s)
	return Verdict{
		Score:      int16(min(max(score, -Limit), Limit)),
		Wins:       alarms&(moverPushes|moverEnters) != 0,
		Threatened: alarms&(waiterPushes|waiterEnters) != 0,
	}
}

// ThreatLine is a rank or file along which the waiting side threatens to win.
// Only a push, or a move that touches one of its cells, can parry that.
func (j *Judge) ThreatLine(s *board.State) board.Set {
	var codes [Lines]uint32
	j.code(&codes, s)
	threats := j.armed(s) & (waiterPushes | waiterEnters)
	for line, code := range &codes {
		if j.tables.lines[code]&threats != 0 {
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

// armed is the alarms that count: entering by a push takes the variant and an animal in reserve.
func (j *Judge) armed(s *board.State) int16 {
	alarms := int16(moverPushes | waiterPushes)
	if j.rules.EntryPush {
		if s.Reserve(s.Turn()) > 0 {
			alarms |= moverEnters
		}
		if s.Reserve(s.Turn()^1) > 0 {
			alarms |= waiterEnters
		}
	}
	return alarms
}
