package game

// Repeats reports whether two positions offer the same play under r: the same
// pieces, side to move, spent exits and blocked cells, whatever the ply.
func (r Rules) Repeats(a, b Position) bool {
	plyA, plyB := a.Ply(), b.Ply()
	a.state().SetPly(plyB)
	return a == b && r.core().BlockedAt(plyA) == r.core().BlockedAt(plyB)
}
