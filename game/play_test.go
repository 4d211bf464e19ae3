package game_test

import (
	"fmt"
	"strings"
	"testing"

	"siam/game"
)

// onRank3 is a position with the elephants to move, and one rank filled.
func onRank3(t *testing.T, rank string) game.Position {
	return position(t, "...../...../"+rank+"/...../..... e")
}

func TestPushingAlongARank(t *testing.T) {
	for _, c := range []struct{ rules, before, move, after string }{
		{"", "Eo...", "a3x", ".Eo.."},
		{"", "Eoo..", "a3x", "two rocks need strength 2, and this push has 1"},
		{"", "EEooo", "a3x", "three rocks need strength 3, and this push has 2"},
		{"", "Eow..", "a3x", "one rock needs strength 1, and this push has 0"},
		{"", "EW...", "a3x", "a push needs strength 1, and the animals facing it leave 0"},
		{"", "E.o..", "a3x", "there is nothing ahead to push"},
		{"", "Ewe..", "a3x", ".Ewe."},
		{"", "Eooe.", "a3x", ".Eooe"},
		{"", "Ens.w", "a3x", ".Ensw"},
		{"", "..Eon", "c3x", "...Eo"},
		{"", "..Eno", "c3x", "...En e wins"},
		{"", "..Eeo", "c3x", "...Ee r wins"},
		{"", "EeEwo", "a3x", ".EeEw e wins"},
		{"", "owW..", "c3x", "wW... r wins"},
		{"blocked=c3", "Eo...", "a3x", "nothing can be pushed onto c3, which is blocked"},
		{"entryPush", "o....", "@a3Ex", "Eo..."},
		{"entryPush", "nnsno", "@a3Ex", "Ennsn e wins"},
		{"entryPush", "o....", "@a3Nx", "an animal that pushes its way onto a3 must face inward"},
		{"entryPush", ".o...", "@a3Ex", "there is nothing ahead to push"},
		{"", "o....", "@a3Ex", "in this game an animal may not enter by pushing"},
	} {
		next, outcome, err := rules(t, c.rules).Play(onRank3(t, c.before), move(t, c.move))
		got := strings.Split(next.String(), "/")[2]
		if err != nil {
			got = err.Error()
		} else if outcome.Over {
			got += " " + outcome.Winner.String() + " wins"
		}
		if got != c.after {
			t.Errorf("%s, %s: got %q, want %q", c.before, c.move, got, c.after)
		}
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	const full = "NNNN./...../..o../.N.../....w"
	for _, c := range []struct{ rules, position, move, why string }{
		{"", full + " e", "@a1N", "all five elephants are on the board already"},
		{"", full + " r", "@b3N", "an animal enters at the edge, and b3 is not on it"},
		{"", full + " r", "@a5N", "a5 is not empty"},
		{"", full + " r", "b2E", "there is no rhino on b2"},
		{"", full + " r", "e1W", "the rhino already faces west"},
		{"", full + " e", "b2a1N", "a step goes one cell north, east, south or west, and b2 to a1 does not"},
		{"", full + " e", "b2@", "an animal withdraws from the edge, and b2 is not on it"},
		{"oneExit", full + " e e", "a5@", "the elephants have already used their one exit"},
		{"blocked=b1 blockedPlies=4", full + " e - 3", "b2b1N", "b1 is blocked"},
		{"blocked=b1 blockedPlies=4", full + " e - 4", "b2b1N", "<nil>"},
	} {
		if _, _, err := rules(t, c.rules).Play(position(t, c.position), move(t, c.move)); fmt.Sprint(err) != c.why {
			t.Errorf("%s: got %q, want %q", c.move, err, c.why)
		}
	}
}

func TestAPushIsExplained(t *testing.T) {
	pushes := game.Rules{}.Pushes(onRank3(t, "oswwW"))
	const want = "[{e3x e W [{d3 w 1} {c3 w 1} {b3 s 0} {a3 o 0}] 3 1 <nil> true {true r} c3}]"
	if got := fmt.Sprint(pushes); got != want {
		t.Errorf("got %s", got)
	}
}

func TestCheckStart(t *testing.T) {
	const ranks = "..N../...../.ooo./...../....."
	for _, c := range []struct{ rules, position, why string }{
		{"crosses", ranks + " e - 3", "c5 cannot be blocked while a piece stands on it"},
		{"crosses", ranks + " e - 4", "<nil>"},
		{"", "..N../...../...../...../..... e", "a game needs one to three rocks, and this position has 0"},
		{"", ranks + " e - 1000001", "the ply is a whole number from 0 to 1000000, not “1000001”"},
	} {
		if err := rules(t, c.rules).CheckStart(position(t, c.position)); fmt.Sprint(err) != c.why {
			t.Errorf("%s: got %q, want %q", c.position, err, c.why)
		}
	}
}

func TestWinnable(t *testing.T) {
	for text, want := range map[string]bool{
		"":                                   true,
		"walls":                              true,
		"blocked=b2,c2,d2":                   false,
		"blocked=b4,c4,d4":                   false,
		"blocked=b4,c4,d4 entryPush":         true,
		"blocked=b2,c2,d2,a3":                false,
		"blocked=b2,c2,d2,a3 blockedPlies=9": true,
		"blocked=b2,c4,d2,e3":                false,
		"blocked=b2,c4,d2,e3 entryPush":      false,
		"blocked=b2,c4,e3":                   true,
	} {
		if got := rules(t, text).Winnable(game.Start()); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
	cornered := position(t, "...../...../...../...../o.... e")
	if r := rules(t, "blocked=a2,b1 entryPush"); r.Winnable(cornered) {
		t.Errorf("%q lets the rock out of its corner", r)
	}
}
