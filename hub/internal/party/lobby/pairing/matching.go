package pairing

import "slices"

// nobody is the partner of a vertex that has none.
const nobody = -1

// matching pairs off the vertices of a graph. It grows by Edmonds' method, which
// finds a partner for one more vertex whenever any rearrangement would.
type matching struct {
	partner []int
	joined  func(a, b int) bool
}

func newMatching(vertices int, joined func(a, b int) bool) *matching {
	return &matching{slices.Repeat([]int{nobody}, vertices), joined}
}

func (m *matching) pair(a, b int) { m.partner[a], m.partner[b] = b, a }

// fill pairs as many vertices as can be, and reports whether that is all of them.
func (m *matching) fill() bool {
	for v := range m.partner {
		if m.partner[v] == nobody {
			m.augment(v)
		}
	}
	return !slices.Contains(m.partner, nobody)
}

// augment finds a partner for root, if moving other pairs along a path can.
func (m *matching) augment(root int) bool {
	n := len(m.partner)
	t := tree{matching: m, from: slices.Repeat([]int{nobody}, n), base: make([]int, n), outer: make([]bool, n)}
	for v := range t.base {
		t.base[v] = v
	}
	t.reach(root)
	for i := 0; i < len(t.queue); i++ {
		v := t.queue[i]
		for w := range n {
			switch {
			case t.base[v] == t.base[w] || m.partner[v] == w || !m.joined(v, w):
			case t.outer[w]:
				t.shrink(v, w)
			case t.from[w] != nobody:
			case m.partner[w] == nobody:
				t.from[w] = v
				t.flip(w)
				return true
			default:
				t.from[w] = v
				t.reach(m.partner[w])
			}
		}
	}
	return false
}

// tree is a search along paths whose edges are by turns outside and inside a matching.
type tree struct {
	*matching
	from  []int  // the vertex before, over an edge outside the matching
	base  []int  // stands for the odd cycle that a vertex was shrunk into
	outer []bool // an even number of edges from the root
	queue []int  // the outer vertices
}

func (t *tree) reach(v int) {
	if !t.outer[v] {
		t.outer[v], t.queue = true, append(t.queue, v)
	}
}

// flip swaps the paired and unpaired edges from the end of a path back to the root.
func (t *tree) flip(end int) {
	for end != nobody {
		next := t.partner[t.from[end]]
		t.pair(end, t.from[end])
		end = next
	}
}

// shrink makes one outer vertex of the odd cycle that the edge from v to w closes.
func (t *tree) shrink(v, w int) {
	stem, inCycle := t.meeting(v, w), make([]bool, len(t.base))
	for _, edge := range [][2]int{{v, w}, {w, v}} {
		for at, before := edge[0], edge[1]; t.base[at] != stem; at = t.from[before] {
			t.from[at], before = before, t.partner[at]
			inCycle[t.base[at]], inCycle[t.base[before]] = true, true
		}
	}
	for u, base := range t.base {
		if inCycle[base] {
			t.base[u] = stem
			t.reach(u)
		}
	}
}

// meeting returns where the paths from two outer vertices to the root join.
func (t *tree) meeting(v, w int) int {
	above := func(u int) int { return t.base[t.from[t.partner[u]]] }
	passed := make([]bool, len(t.base))
	for v = t.base[v]; t.partner[v] != nobody; v = above(v) {
		passed[v] = true
	}
	for w = t.base[w]; !passed[w] && w != v; {
		w = above(w)
	}
	return w
}
