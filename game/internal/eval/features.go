package eval

import "siam/game/internal/board"

// A line is judged once from each end, and its features are those of looking
// east along it. So the groups of cells below need not list their mirror images.
var groups = [][]int{
	{0}, {1}, {2},
	{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3},
	{0, 1, 2}, {0, 1, 3}, {0, 1, 4}, {0, 2, 3}, {0, 2, 4}, {1, 2, 3},
}

// The ways to start pushing along a line.
const (
	fromCell = iota
	afterEntering
	byEntryPush
	starts
)

const (
	// A line has a feature for what each group of cells holds, one for how
	// firmly each rock is held, and one for each race to drop a rock.
	groupFeatures = 3*digits + 6*digits*digits + 6*digits*digits*digits
	holdFeatures  = 5 * 3 * 4 * 2
	raceFeatures  = 2 * starts * 6 * 2
	lineFeatures  = groupFeatures + holdFeatures + raceFeatures

	herdFeatures = (board.Herd + 1) * (board.Herd + 1)

	// After the lines come an animal's place relative to a rock, the sizes of
	// the two herds on the board, and who has withdrawn.
	firstPlace = classes * lineFeatures
	firstHerds = firstPlace + board.Cells*board.Cells*8
	firstExits = firstHerds + herdFeatures

	// Features counts the features of a position.
	Features = firstExits + 4
)

// The alarms of a line say who can win by a push along it.
const (
	moverPushes = 1 << iota
	_           // the waiting side's alarms are the mover's, shifted by one
	moverEnters
	_
	alarmBits = iota
)

// appendFeatures lists the features of looking east along p.
func (p pattern) appendFeatures(dst []int32) (features []int32, alarms int16) {
	first := 0
	for _, cells := range groups {
		index, size := 0, 1
		for _, cell := range cells {
			index, size = index*digits+p[cell], size*digits
		}
		dst = append(dst, int32(first+index))
		first += size
	}

	s, walls := p.laidOut()
	if s.Rocks() == 0 {
		return dst, 0
	}
	for rocks := s.Rocks(); rocks != 0; rocks &= rocks - 1 {
		dst = append(dst, int32(groupFeatures+hold(&s, walls, rocks.First())))
	}
	run := func(s board.State, side, start, from int) {
		moves, winner := race(s, walls, side, from)
		if winner == board.NoWinner {
			return
		}
		dst = append(dst, int32(groupFeatures+holdFeatures+((side*starts+start)*6+moves)*2+winner))
		if moves == 1 && winner == side {
			alarms |= [starts]int16{fromCell: moverPushes, byEntryPush: moverEnters}[start] << side
		}
	}
	for side := range 2 {
		for pushers := s.Animals(side) & s.Facing(board.East); pushers != 0; pushers &= pushers - 1 {
			run(s, side, fromCell, pushers.First())
		}
		if p[0] == 0 {
			entered := s
			entered.PutAnimal(0, side, board.East)
			run(entered, side, afterEntering, 0)
		} else if p[0] != wall {
			run(s, side, byEntryPush, board.Outside)
		}
	}
	return dst, alarms
}

// hold describes the run of pieces around a rock: who would win the rock, how
// much strength there is to spare, and whether a wall lies ahead.
func hold(s *board.State, walls board.Set, cell int) int {
	behind := s.LineAhead(cell, board.West)
	run := behind | s.LineFrom(cell, board.East)
	claimant := 2
	if side, nearest := s.Claim(behind, board.East); nearest != board.Outside {
		claimant = side
	}
	spare := min(max(s.Strength(run, board.East)-1-(run&s.Rocks()).Len(), -2), 1) + 2
	return ((cell*3+claimant)*4+spare)*2 + min(int(walls>>cell), 1)
}

// race lets one animal push east unopposed, and counts its moves until a rock falls.
func race(s board.State, walls board.Set, side, from int) (moves, winner int) {
	var rules board.Rules
	for winner = board.NoWinner; winner == board.NoWinner; moves++ {
		m, line, next := board.NewMove(board.Push, from, from, 0), s.LineAhead(from, board.East), from+1
		if from == board.Outside {
			m, line, next = board.NewMove(board.EntryPush, from, 0, board.East), s.LineFrom(0, board.East), 0
		}
		if !s.Yields(line, board.East, walls) {
			break
		}
		s.SetTurn(side)
		winner, from = s.Play(&rules, m), next
	}
	return moves, winner
}

// place is the feature of an animal and a rock, the same in all eight symmetries of the board.
func place(rockCell, cell, opposed, facing int) int32 {
	least := Features
	for i := range 8 {
		least = min(least, firstPlace+(rockCell*board.Cells+cell)*8+opposed*4+facing)
		// Flipping north to south and across the diagonal in turn goes through all eight.
		if i%2 == 0 {
			flip := func(c int) int { return 20 - c/5*5 + c%5 }
			rockCell, cell, facing = flip(rockCell), flip(cell), (board.South-facing)&3
		} else {
			flip := func(c int) int { return c%5*5 + c/5 }
			rockCell, cell, facing = flip(rockCell), flip(cell), facing^1
		}
	}
	return int32(least)
}

func herds(s *board.State) int {
	return s.Animals(s.Turn()).Len()*(board.Herd+1) + s.Animals(s.Turn()^1).Len()
}

const (
	moverWithdrawn = 1 << iota
	waiterWithdrawn
)

func exits(s *board.State) (index int) {
	if s.Withdrawn(s.Turn()) {
		index |= moverWithdrawn
	}
	if s.Withdrawn(s.Turn() ^ 1) {
		index |= waiterWithdrawn
	}
	return index
}

// Lister lists the features of positions, for tuning. Its zero value is ready,
// and it serves one goroutine.
type Lister struct {
	lines  [lineCodes][]int32
	places [board.Cells][board.Cells][8]int32
}

// Append lists the features whose weights add up to the score of s.
func (l *Lister) Append(dst []int32, s *board.State, r *board.Rules) []int32 {
	codes := wallCodes(r.BlockedAt(s.Ply()))
	addCodes(&codes, s)
	for line, code := range codes {
		if l.lines[code] == nil {
			p := patternOf(int(code))
			features, _ := p.appendFeatures(nil)
			l.lines[code], _ = patternOf(p.mirrored()).appendFeatures(features)
		}
		for _, feature := range l.lines[code] {
			dst = append(dst, feature+int32(classOf[line]*lineFeatures))
		}
	}
	for rocks := s.Rocks(); rocks != 0; rocks &= rocks - 1 {
		for opposed := range 2 {
			for animals := s.Animals(s.Turn() ^ opposed); animals != 0; animals &= animals - 1 {
				cell, facing := animals.First(), s.FacingAt(animals.First())
				feature := &l.places[rocks.First()][cell][opposed*4+facing]
				if *feature == 0 {
					*feature = place(rocks.First(), cell, opposed, facing)
				}
				dst = append(dst, *feature)
			}
		}
	}
	return append(dst, int32(firstHerds+herds(s)), int32(firstExits+exits(s)))
}
