package game

import "siam/game/internal/board"

// Winnable reports whether any play from p could push a rock off the board.
// When it is false, the blocked cells have shut every rock in for good, or have
// left no room for enough animals to push one. It takes no account of OneExit.
func (r Rules) Winnable(p Position) bool {
	search := dropSearch{entryPush: r.EntryPush, seen: map[layout]bool{}}
	if r.BlockedPlies == 0 {
		search.walls = board.Set(r.Blocked)
	}
	s := p.state()
	return search.canDrop(s.Rocks(), s.Animals(0)|s.Animals(1))
}

// dropSearch looks for a way to push a rock off, with both sides helping. So an
// animal's side and facing do not matter, and nor do the animals on the edge,
// which can enter and withdraw whenever a push needs that.
type dropSearch struct {
	walls     board.Set
	entryPush bool
	seen      map[layout]bool
}

// layout is the rocks, and the animals that are not on the edge.
type layout struct{ rocks, inner board.Set }

func (d *dropSearch) canDrop(rocks, animals board.Set) bool {
	at := layout{rocks, animals &^ board.Edge}
	if d.seen[at] {
		return false
	}
	d.seen[at] = true
	return d.dropsAfterPush(at) || d.dropsAfterStep(at)
}

func (d *dropSearch) dropsAfterPush(at layout) bool {
	standing := d.standing(at)
	for facing := range 4 {
		for pushers := standing; pushers != 0; pushers &= pushers - 1 {
			pusher := board.Only(pushers.First())
			if d.dropsAlong(at, pusher, pusher, facing, 0) {
				return true
			}
		}
		if !d.entryPush {
			continue
		}
		for doors := board.Rim(facing^2) & (standing | at.rocks); doors != 0; doors &= doors - 1 {
			door := board.Only(doors.First())
			if d.dropsAlong(at, door, door, facing, 1) {
				return true
			}
		}
	}
	return false
}

// dropsAlong tries the push of a line that ends at front, and of each longer
// one. The line includes its pusher, unless entering is 1.
func (d *dropSearch) dropsAlong(at layout, line, front board.Set, facing, entering int) bool {
	rocks, animals, ahead := line&at.rocks, line&^at.rocks, front.Toward(facing)
	if ahead&d.walls != 0 || (animals|at.inner).Len()+entering > 2*board.Herd {
		return false
	}
	if rocks != 0 && animals.Len()+entering >= rocks.Len() && ahead&(at.rocks|at.inner) == 0 {
		if ahead == 0 && front&rocks != 0 {
			return true
		}
		if d.canDrop(at.rocks&^rocks|rocks.Toward(facing), at.inner&^animals|animals.Toward(facing)) {
			return true
		}
	}
	return ahead&(d.standing(at)|at.rocks) != 0 && d.dropsAlong(at, line|ahead, ahead, facing, entering)
}

// dropsAfterStep also stands for a push of animals alone, which ends as their steps would.
func (d *dropSearch) dropsAfterStep(at layout) bool {
	for movers := d.standing(at); movers != 0; movers &= movers - 1 {
		from := board.Only(movers.First())
		for free := from.Around() &^ (d.walls | at.rocks | at.inner); free != 0; free &= free - 1 {
			if d.canDrop(at.rocks, at.inner&^from|board.Only(free.First())) {
				return true
			}
		}
	}
	return false
}

// standing is the cells that hold an animal, or can be given one at once.
func (d *dropSearch) standing(at layout) board.Set {
	return at.inner | board.Edge&^d.walls&^at.rocks
}
