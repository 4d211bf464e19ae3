package board

const (
	// MaxPushes bounds the legal pushes: one for each animal, and 20 from outside.
	MaxPushes = Herd + 20
	// MaxMoves bounds the legal moves: the pushes, 64 entries, and 20 for each animal.
	MaxMoves = MaxPushes + 64 + Herd*20
)

// AppendMoves appends every legal move, the pushes first.
func (s *State) AppendMoves(dst []Move, r *Rules) []Move {
	return s.AppendQuiet(s.AppendPushes(dst, r), r)
}

// AppendPushes appends the legal pushes, from cells and from outside.
func (s *State) AppendPushes(dst []Move, r *Rules) []Move {
	blocked := r.BlockedAt(s.Ply())
	for pushers := s.inContact(); pushers != 0; pushers &= pushers - 1 {
		from := pushers.First()
		if facing := s.FacingAt(from); s.Yields(s.LineAhead(from, facing), facing, blocked) {
			dst = append(dst, NewMove(Push, from, from, 0))
		}
	}
	if !r.EntryPush {
		return dst
	}
	for facing := range 4 {
		for doors := s.Doors(r, facing); doors != 0; doors &= doors - 1 {
			if to := doors.First(); s.Yields(s.LineFrom(to, facing), facing, blocked) {
				dst = append(dst, NewMove(EntryPush, Outside, to, facing))
			}
		}
	}
	return dst
}

// AppendQuiet appends the legal moves that push nothing.
func (s *State) AppendQuiet(dst []Move, r *Rules) []Move {
	free := s.Free(r)
	for own := s.Animals(s.Turn()); own != 0; own &= own - 1 {
		from := own.First()
		dst = appendArrivals(dst, Step, from, Only(from).Around()&free)
		facing := s.FacingAt(from)
		turn := NewMove(Turn, from, from, 0).code
		dst = append(dst, Move{turn | uint16(facing^1)}, Move{turn | uint16(facing^2)}, Move{turn | uint16(facing^3)})
	}
	dst = appendArrivals(dst, Enter, Outside, s.entrances(free))
	for leavers := s.leavers(r); leavers != 0; leavers &= leavers - 1 {
		dst = append(dst, NewMove(Withdraw, leavers.First(), Outside, 0))
	}
	return dst
}

func appendArrivals(dst []Move, action Action, from int, cells Set) []Move {
	for ; cells != 0; cells &= cells - 1 {
		north := NewMove(action, from, cells.First(), North).code
		dst = append(dst, Move{north}, Move{north | East}, Move{north | South}, Move{north | West})
	}
	return dst
}

// CountMoves is how many legal moves there are. It lists only the pushes.
func (s *State) CountMoves(r *Rules) int {
	own, free := s.Animals(s.Turn()), s.Free(r)
	arrivals := s.entrances(free).Len() +
		(own << 5 & free).Len() + (own >> 5 & free).Len() +
		(own &^ FileE << 1 & free).Len() + (own &^ FileA >> 1 & free).Len()
	var pushes [MaxPushes]Move
	return 4*arrivals + 3*own.Len() + s.leavers(r).Len() + len(s.AppendPushes(pushes[:0], r))
}

// Perft counts the sequences of exactly depth legal moves.
func (s *State) Perft(r *Rules, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	if depth == 1 {
		return uint64(s.CountMoves(r))
	}
	var count uint64
	var moves [MaxMoves]Move
	for _, m := range s.AppendMoves(moves[:0], r) {
		if next := *s; next.Play(r, m) == NoWinner {
			count += next.Perft(r, depth-1)
		}
	}
	return count
}

// Free is the cells that are neither occupied nor blocked.
func (s *State) Free(r *Rules) Set { return All &^ s.Occupied() &^ r.BlockedAt(s.Ply()) }

// inContact is the animals of the side to move that have a piece straight ahead.
func (s *State) inContact() Set {
	all := s.Occupied()
	lengthwise := all>>5&^s.back | all<<5&s.back
	crosswise := all&^FileA>>1&^s.back | all&^FileE<<1&s.back
	return s.Animals(s.Turn()) & (lengthwise&^s.across | crosswise&s.across)
}

func (s *State) entrances(free Set) Set {
	if s.Reserve(s.Turn()) == 0 {
		return 0
	}
	return free & Edge
}

func (s *State) leavers(r *Rules) Set {
	if r.OneExit && s.Withdrawn(s.Turn()) {
		return 0
	}
	return s.Animals(s.Turn()) & Edge
}
