package commentary

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"siam/game"
	"siam/game/engine"
)

func proverFor(t testing.TB, rules game.Rules) Prover {
	proofs := map[game.Position]*engine.Win{}
	return func(p game.Position) (win *engine.Win, err error) {
		win, known := proofs[p]
		if !known {
			win, err = Prove(t.Context(), rules, p)
			proofs[p] = win
		}
		return win, err
	}
}

func gameOf(t *testing.T, rules, position, moves string) Game {
	t.Helper()
	record, err := game.ReadRecord(strings.NewReader(`[Rules "` + rules + `"] [Position "` + position + `"] ` + moves))
	if err != nil {
		t.Fatal(err)
	}
	positions, _, err := record.Positions()
	if err != nil {
		t.Fatal(err)
	}
	return Game{Rules: record.Rules, Positions: positions, Moves: record.Moves}
}

// lastSaid is the values of the claims on a game's last move.
func lastSaid(g Game, prove Prover) string {
	var words []string
	for _, remark := range Remarks(g, len(g.Moves)-1, prove) {
		for _, claim := range claimsOf(remark) {
			text, _ := json.Marshal(claim)
			for field := range strings.SplitSeq(string(text), ",") {
				if _, value, ok := strings.Cut(field, ":"); ok {
					words = append(words, strings.Trim(value, `"}`))
				}
			}
		}
	}
	return strings.Join(words, " ")
}

func TestWhatTheRulesAloneSay(t *testing.T) {
	for _, c := range []struct{ rules, position, move, want string }{
		{"", "...../...../.ooo./...../..... e", "@a1N", ""},
		{"", "...../...../Eo.../...../..... e", "a3x", "pushed e c3"},
		{"", "...../...../..Eo./...../..... e", "c3x", "edged e e3 threat e e3 d3 E d3"},
		{"", "...../...../...Eo/...../..... e", "d3x", "won e"},
		{"", "...../...../..Eeo/...../..... e", "c3x", "gaveAway e"},
		{"", "...../...../...Eo/...../..... e", "@a1N", "missed e 1 threat e e3 d3 E d3"},
		{"", "...../...../...Eo/...../..... r", "@a1N", "canWin e e3 d3 E d3"},
		{"", "...../...../...Eo/...n./..... r", "d2x", "movedPusher r"},
		{"", "...../...../...Eo/....n/..... r", "e2x", "movedRock r"},
		{"", "...../...../..Eno/...../..... r", "d3d4N", "parried r"},
		{"", "...../...../..Eno/...../..... r", "d3W", "blocked r"},
		{"", "...../...../..Eno/...../..... r", "d3E", "turned r d3 threat r e3 d3 E d3"},
		{"", "...../...../Eon../...../..... r", "c3W", "held r b3"},
		{"", "..o../...../...En/...../..... e", "d3x", "ejected e"},
		{"entryPush", "...../...../nnnNo/...../..... e", "d3S", "missed e 1 canWin r e3 @ E @"},
	} {
		if got := lastSaid(gameOf(t, c.rules, c.position, c.move), nil); got != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.move, c.position, got, c.want)
		}
	}
}

func TestAWinIsClaimedOnlyWhenItIsSure(t *testing.T) {
	g := gameOf(t, "", "...../...../..Eo./...../..... e", "c3x")
	prove, unproven := proverFor(t, g.Rules), lastSaid(g, nil)
	if got := lastSaid(g, prove); !strings.Contains(got, "unstoppable e e3") {
		t.Errorf("with the engine: %q", got)
	}
	if got := lastSaid(g, func(game.Position) (*engine.Win, error) { return nil, errors.New("busy") }); got != unproven {
		t.Errorf("with a busy engine: %q", got)
	}
	if g.Limit = 2; lastSaid(g, prove) != unproven {
		t.Errorf("a move before the draw: %q", lastSaid(g, prove))
	}
	// The rhinos can answer a1N, and the first position then stands for the third time.
	g = gameOf(t, "", "...../N..../...Eo/...../n.... e", "a4E a1E a4N a1N a4E a1E a4N")
	if got := lastSaid(g, prove); strings.Contains(got, "unstoppable") {
		t.Errorf("a move before a repetition: %q", got)
	}
}
