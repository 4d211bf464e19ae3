// Package search finds good moves by alpha-beta, and proves forced wins by
// exhaustive search. It starts no goroutine, and once a Searcher exists it
// allocates nothing.
package search

import (
	"context"
	"slices"
	"time"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
)

const (
	// Win is the score of a game that is won. A win in n plies scores Win-n.
	Win = 30000
	// MaxDepth bounds Settings.Depth.
	MaxDepth = 60

	maxPly   = 96
	decisive = Win - 2*maxPly
	infinite = Win + 1
	// remembered is how many of a game's latest positions count as repeated.
	remembered = 32
)

// Technique is a part of the search that can be turned off, to measure its worth.
type Technique uint8

// The techniques.
const (
	// Futility trusts a score far above what is needed, near the horizon.
	Futility Technique = 1 << iota
	// Reduction searches unpromising moves less deeply.
	Reduction
	// Extension searches deeper, and past the horizon, while a rock is about to fall.
	Extension
)

// Settings bound and shape one search. A zero limit is no limit. Whatever the
// limits, the first ply is searched, so that there is a move.
type Settings struct {
	Depth int
	Nodes int64
	Time  time.Duration
	// Clock reads the time that Time is counted in. Nil is the wall clock.
	Clock func() time.Duration
	// Noise is the largest random bonus that a first move gets, drawn from Seed.
	Noise int
	Seed  uint64
	// Model is nil for the tuned one.
	Model   *eval.Model
	Without Technique
}

// Result is what a search found.
type Result struct {
	Move board.Move
	// Score is for the side to move, without any noise.
	Score int
	Depth int
	// Nodes counts the positions that were judged.
	Nodes int64
}

// WinIn is how many of its own moves the winner needs, given the score of the
// side to move. It is negative when that side loses, and 0 when nothing is forced.
func WinIn(score int) int {
	switch {
	case score > decisive:
		return (Win - score + 1) / 2
	case score < -decisive:
		return -(Win + score + 1) / 2
	}
	return 0
}

// RulesOf is the rules as the search takes them.
func RulesOf(r game.Rules) board.Rules {
	return board.Rules{Blocked: board.Set(r.Blocked), BlockedPlies: r.BlockedPlies, OneExit: r.OneExit, EntryPush: r.EntryPush}
}

// Searcher holds the memory of a search, a few megabytes. Its zero value is
// ready, and it serves one goroutine. Nothing carries over from one search to
// the next, so that a result depends on the arguments alone.
type Searcher struct {
	settings Settings
	rules    board.Rules
	judge    eval.Judge
	budget
	table    table
	history  [2][board.MoveSlots]int16
	counters [2][board.MoveSlots]board.Move
	frames   [maxPly + 1]frame
	// path is the hashes of the game's latest positions, then of the line being searched.
	path [remembered + maxPly + 1]uint64
}

// frame is the memory of one ply of the line being searched.
type frame struct {
	moves    [board.MaxMoves]board.Move
	children [board.MaxMoves]child
	sheet    eval.Sheet
	killers  [2]board.Move
	played   board.Move
}

// Search finds a move in the last of a game's positions, which must have one.
// It avoids going back to the earlier ones.
func (s *Searcher) Search(ctx context.Context, rules board.Rules, positions []board.State, settings Settings) Result {
	s.prepare(ctx, rules, settings)
	positions = positions[max(0, len(positions)-1-remembered):]
	for i := range positions {
		s.path[remembered+1-len(positions)+i] = positions[i].Hash(&s.rules)
	}
	root := &positions[len(positions)-1]
	children := s.rootChildren(root)

	var result Result
	for depth := 1; depth <= s.settings.Depth; depth++ {
		score, searched := s.searchRoot(root, children, depth)
		switch {
		case searched == len(children), searched > 0 && WinIn(score) >= 0:
			result = Result{Move: children[0].move, Score: score, Depth: depth}
		case searched > 0 && WinIn(result.Score) == 0:
			// The moves that there was time for all lose. The next one may not.
			result.Move = children[searched].move
		}
		s.enforce()
		if s.spent() || s.settled(root, &result) {
			break
		}
	}
	result.Nodes = s.nodes
	return result
}

func (s *Searcher) prepare(ctx context.Context, rules board.Rules, settings Settings) {
	if settings.Depth <= 0 || settings.Depth > MaxDepth {
		settings.Depth = MaxDepth
	}
	if settings.Model == nil {
		settings.Model = eval.Tuned()
	}
	s.budget = newBudget(ctx, settings)
	s.settings, s.rules, s.judge = settings, rules, settings.Model.Judge(rules)
	s.table.reset(s.expected)
	clear(s.history[:])
	clear(s.counters[:])
	clear(s.path[:])
	for i := range s.frames {
		s.frames[i].killers = [2]board.Move{}
	}
}

// rootChildren visits every move, the most promising first.
func (s *Searcher) rootChildren(root *board.State) []child {
	f := s.open(root, 0)
	moves := root.AppendMoves(f.moves[:0], &s.rules)
	children := f.children[:len(moves)]
	for i, m := range moves {
		children[i] = s.visit(f, root, m)
		children[i].promise = children[i].guess()
	}
	slices.SortStableFunc(children, func(a, b child) int { return int(b.promise - a.promise) })
	return children
}

// searchRoot brings the best move to the front. It counts the moves that it
// searched to the end before the budget ran out.
func (s *Searcher) searchRoot(root *board.State, children []child, depth int) (score, searched int) {
	best := -infinite
	for i := range children {
		c := children[i]
		bonus := s.noise(c.move)
		alpha := best
		if WinIn(best) == 0 {
			alpha -= bonus
		}
		got := s.searchChild(root, &c, i, depth, 0, alpha, infinite, false)
		if s.stopped {
			return score, i
		}
		if got <= alpha {
			continue
		}
		score, best = got, got
		if WinIn(got) == 0 {
			best += bonus
		}
		copy(children[1:i+1], children[:i])
		children[0] = c
	}
	return score, len(children)
}

func (s *Searcher) noise(m board.Move) int {
	if s.settings.Noise <= 0 {
		return 0
	}
	mixed := (s.path[remembered] + s.settings.Seed + uint64(m.Slot())) * 0x9e3779b97f4a7c15
	mixed = (mixed ^ mixed>>29) * 0xbf58476d1ce4e5b9
	return int(mixed >> 33 % uint64(s.settings.Noise))
}

// settled reports whether deeper search has nothing to add. Pruning can hide a
// shorter win than the one found, so a near win is handed to the prover.
func (s *Searcher) settled(root *board.State, result *Result) bool {
	const provable = 4
	moves := WinIn(result.Score)
	if moves <= 0 || moves > provable+1 {
		return moves != 0 && result.Depth > 2*max(moves, -moves)+2
	}
	verdict := s.judge.Verdict(root)
	for shorter := 1; shorter < moves; shorter++ {
		if m, ok := s.winningMove(root, verdict, shorter, 0); ok && !s.stopped {
			result.Move, result.Score = m, Win-(2*shorter-1)
			break
		}
	}
	return true
}

// AppendLine appends the play that the last search expects after its move
// from root, that move included.
func (s *Searcher) AppendLine(dst []board.Move, root board.State, result Result) []board.Move {
	var legal [board.MaxMoves]board.Move
	m := result.Move
	moves := WinIn(result.Score)
	for range max(result.Depth, 2*moves, -2*moves) {
		if !slices.Contains(root.AppendMoves(legal[:0], &s.rules), m) {
			break
		}
		dst = append(dst, m)
		if root.Play(&s.rules, m) != board.NoWinner {
			break
		}
		if m = s.winningPush(&root); m == (board.Move{}) {
			m = s.table.probe(root.Hash(&s.rules)).move
		}
	}
	return dst
}
