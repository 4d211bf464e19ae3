package eval

import "siam/game/internal/board"

// tally adds up entries of the tables. The score is above bit 16, and below
// it each alarm has four bits in which to count its lines, so that a line can
// be taken out of a tally again.
type tally int64

func tallyOf(entry int16) tally {
	return tally(entry>>alarmBits)<<16 | counters[entry&(1<<alarmBits-1)]
}

var counters = func() (spread [1 << alarmBits]tally) {
	for alarms := range spread {
		for bit := range alarmBits {
			spread[alarms] |= tally(alarms>>bit&1) << (4 * bit)
		}
	}
	return spread
}()

// The counters of the alarms.
const (
	moverAlarms  tally = 0x0f0f
	waiterAlarms tally = 0xf0f0
	pushAlarms   tally = 0x00ff
)

// sum is a position added up, line by line.
type sum struct {
	codes [Lines]uint32
	lines [Lines]tally
	total tally
	herds int
}

// Sheet judges the moves of one position that push nothing, without playing
// them. Such a move lifts an animal and puts it down, and each half changes
// just one rank and one file.
type Sheet struct {
	// whole is the position as the next side to move sees it, and lifted is
	// the same without the animal on from. Moves come grouped by their animal.
	whole, lifted sum
	from          int
	rocks         [3]int
	exits         int
}

// Open readies a sheet for the moves of s.
func (j *Judge) Open(sheet *Sheet, s *board.State) {
	passed := *s
	passed.Pass()
	sheet.rocks, sheet.exits, sheet.from = rockCells(s), exits(&passed), -1
	j.add(&sheet.whole, &passed)
}

// After judges the position after m, a move of the sheet's position s that pushes nothing.
func (j *Judge) After(sheet *Sheet, s *board.State, m board.Move) Verdict {
	if m.From() != sheet.from {
		j.lift(sheet, s, m.From())
	}
	lifted, to := &sheet.lifted, m.To()
	if to == board.Outside {
		used := sheet.exits
		if j.rules.OneExit {
			used |= waiterWithdrawn
		}
		return j.verdict(lifted.total, lifted.herds, used)
	}
	a := &arrivals[to][m.Facing()]
	total := lifted.total - lifted.lines[a.rank] - lifted.lines[a.file] +
		tallyOf(j.tables.lines[lifted.codes[a.rank]+a.rankDigit]) +
		tallyOf(j.tables.lines[lifted.codes[a.file]+a.fileDigit]) +
		j.tables.place(1, to, m.Facing(), &sheet.rocks)
	return j.verdict(total, lifted.herds+1, sheet.exits)
}

func (j *Judge) lift(sheet *Sheet, s *board.State, from int) {
	sheet.from, sheet.lifted = from, sheet.whole
	if from == board.Outside {
		return
	}
	lifted, facing := &sheet.lifted, s.FacingAt(from)
	take := func(line uint8, digit uint32) {
		lifted.codes[line] -= digit
		lifted.total -= lifted.lines[line]
		lifted.lines[line] = tallyOf(j.tables.lines[lifted.codes[line]])
		lifted.total += lifted.lines[line]
	}
	a := &arrivals[from][facing]
	take(a.rank, a.rankDigit)
	take(a.file, a.fileDigit)
	lifted.total -= j.tables.place(1, from, facing, &sheet.rocks)
	lifted.herds--
}

// arrival is what an animal of the waiting side adds to the codes of its two lines.
type arrival struct {
	rank, file           uint8
	rankDigit, fileDigit uint32
}

// arrivals is by cell and facing.
var arrivals = func() (all [32][4]arrival) {
	for cell := range board.Cells {
		for facing := range 4 {
			var s board.State
			var codes [Lines]uint32
			s.PutAnimal(cell, 1, facing)
			addCodes(&codes, &s)
			rank, file := uint8(cell/5), uint8(5+cell%5)
			all[cell][facing] = arrival{rank, file, codes[rank], codes[file]}
		}
	}
	return all
}()
