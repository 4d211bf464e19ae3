package game

import "siam/game/internal/board"

// Winnable reports whether any play from p could push a rock off the board.
// When it is false, the blocked cells have shut every rock in for good.
func (r Rules) Winnable(p Position) bool {
	y := yard{entryPush: r.EntryPush, seen: map[layout]bool{}}
	if r.BlockedPlies == 0 {
		y.walls = board.Set(r.Blocked)
	}
	s := p.state()
	return y.canDrop(s.Rocks(), s.Animals(0)|s.Animals(1))
}

// yard explores where the rocks can go when there are always enough animals
// to push them.
type yard struct {
	walls     board.Set
	entryPush bool
	seen      map[layout]bool
}

// layout is the rocks, and the cells that an animal can get to among them.
type layout struct{ rocks, reach board.Set }

func (y *yard) canDrop(rocks, animals board.Set) bool {
	open := board.All &^ y.walls &^ rocks
	reach := (animals | board.Edge) & open
	for last := board.Set(0); reach != last; {
		last, reach = reach, reach|reach.Around()&open
	}
	if y.seen[layout{rocks, reach}] {
		return false
	}
	y.seen[layout{rocks, reach}] = true

	for facing := range 4 {
		touched := reach.Toward(facing)
		if y.entryPush {
			touched |= board.Rim(facing ^ 2)
		}
		for touched &= rocks; touched != 0; touched &= touched - 1 {
			line := board.Only(touched.First())
			for range maxRocks - 1 {
				line |= line.Toward(facing) & rocks
			}
			if line&board.Rim(facing) != 0 {
				return true
			}
			moved := line.Toward(facing)
			if moved&y.walls == 0 && y.canDrop(rocks&^line|moved, reach|line) {
				return true
			}
		}
	}
	return false
}
