package game_test

import (
	"fmt"
	"slices"
	"strings"

	"siam/game"
)

// oracle is the rules as one would first write them: a grid of letters, with
// no thought for speed. It shares no code with the package that it checks.
type oracle struct {
	rules     game.Rules
	grid      map[spot]byte
	turn      string
	withdrawn string
	ply       int
	winner    string
}

type spot struct{ file, rank int }

var headings = map[byte]spot{'N': {0, 1}, 'E': {1, 0}, 'S': {0, -1}, 'W': {-1, 0}}

func (s spot) plus(d spot) spot { return spot{s.file + d.file, s.rank + d.rank} }
func (s spot) reversed() spot   { return spot{-s.file, -s.rank} }
func (s spot) onBoard() bool    { return s.file >= 0 && s.file < 5 && s.rank >= 0 && s.rank < 5 }
func (s spot) onEdge() bool     { return s.file%4 == 0 || s.rank%4 == 0 }
func (s spot) String() string   { return fmt.Sprintf("%c%d", 'a'+s.file, s.rank+1) }

func upper(letter byte) byte { return strings.ToUpper(string(letter))[0] }

func owner(letter byte) string {
	switch {
	case strings.IndexByte("NESW", letter) >= 0:
		return "e"
	case strings.IndexByte("nesw", letter) >= 0:
		return "r"
	}
	return ""
}

func newOracle(rules game.Rules, position string) oracle {
	o := oracle{rules: rules, grid: map[spot]byte{}}
	var ranks string
	if _, err := fmt.Sscan(position, &ranks, &o.turn, &o.withdrawn, &o.ply); err != nil {
		panic(err)
	}
	for i, letters := range strings.Split(ranks, "/") {
		for file := range letters {
			if letters[file] != '.' {
				o.grid[spot{file, 4 - i}] = letters[file]
			}
		}
	}
	return o
}

// String is the position, followed by the winner if there is one.
func (o oracle) String() string {
	ranks := []byte("...../...../...../...../.....")
	for s, letter := range o.grid {
		ranks[(4-s.rank)*6+s.file] = letter
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %d %s", ranks, o.turn, o.withdrawn, o.ply, o.winner))
}

func (o oracle) blocked(s spot) bool {
	lasts := o.rules.BlockedPlies == 0 || o.ply < o.rules.BlockedPlies
	return lasts && s.onBoard() && o.rules.Blocked.Has(game.Cell(5*s.rank+s.file))
}

func (o oracle) free(s spot) bool { return s.onBoard() && o.grid[s] == 0 && !o.blocked(s) }

func (o oracle) animal(facing byte) byte {
	if o.turn == "r" {
		return facing - 'A' + 'a'
	}
	return facing
}

// next is a copy with the turn handed over, and without whatever stood on the lifted spots.
func (o oracle) next(lifted ...spot) oracle {
	next := o
	next.grid = map[spot]byte{}
	for s, letter := range o.grid {
		if !slices.Contains(lifted, s) {
			next.grid[s] = letter
		}
	}
	next.turn, next.ply = map[string]string{"e": "r", "r": "e"}[o.turn], o.ply+1
	return next
}

// moves maps the notation of each legal move to what it leads to.
func (o oracle) moves() map[string]oracle {
	moves, reserve := map[string]oracle{}, 5
	for from, letter := range o.grid {
		if owner(letter) == o.turn {
			reserve--
			o.addAnimalMoves(moves, from)
		}
	}
	for i := 0; i < 25 && reserve > 0; i++ {
		to := spot{i % 5, i / 5}
		for facing, d := range headings {
			if to.onEdge() && o.free(to) {
				o.addArrival(moves, "@"+to.String(), to, to, facing)
			}
			if outside := to.plus(d.reversed()); o.rules.EntryPush && !outside.onBoard() {
				o.addPush(moves, fmt.Sprintf("@%v%cx", to, facing), outside, o.animal(facing))
			}
		}
	}
	return moves
}

func (o oracle) addAnimalMoves(moves map[string]oracle, from spot) {
	for facing := range headings {
		if o.animal(facing) != o.grid[from] {
			o.addArrival(moves, from.String(), from, from, facing)
		}
		for _, d := range headings {
			if to := from.plus(d); o.free(to) {
				o.addArrival(moves, from.String()+to.String(), from, to, facing)
			}
		}
	}
	if from.onEdge() && (!o.rules.OneExit || !strings.Contains(o.withdrawn, o.turn)) {
		next := o.next(from)
		if o.rules.OneExit && o.withdrawn == "-" {
			next.withdrawn = o.turn
		} else if o.rules.OneExit {
			next.withdrawn = "er"
		}
		moves[from.String()+"@"] = next
	}
	o.addPush(moves, from.String()+"x", from, o.grid[from])
}

func (o oracle) addArrival(moves map[string]oracle, name string, from, to spot, facing byte) {
	next := o.next(from)
	next.grid[to] = o.animal(facing)
	moves[name+string(facing)] = next
}

func (o oracle) addPush(moves map[string]oracle, name string, from spot, pusher byte) {
	d := headings[upper(pusher)]
	strength, rocks, nearest := 1, 0, pusher
	var line []spot
	for s := from.plus(d); o.grid[s] != 0; s = s.plus(d) {
		line = append(line, s)
		switch letter := o.grid[s]; {
		case letter == 'o':
			rocks++
		case headings[upper(letter)] == d:
			strength, nearest = strength+1, letter
		case headings[upper(letter)] == d.reversed():
			strength--
		}
	}
	if len(line) == 0 || strength < 1 || strength < rocks || o.blocked(line[len(line)-1].plus(d)) {
		return
	}
	next := o.next(append(line, from)...)
	next.grid[line[0]] = pusher
	for _, s := range line {
		if s.plus(d).onBoard() {
			next.grid[s.plus(d)] = o.grid[s]
		} else if o.grid[s] == 'o' {
			next.winner = owner(nearest)
		}
	}
	moves[name] = next
}

func (o oracle) perft(depth int) (count uint64) {
	if depth == 0 {
		return 1
	}
	for _, next := range o.moves() {
		if depth == 1 || next.winner == "" {
			count += next.perft(depth - 1)
		}
	}
	return count
}
