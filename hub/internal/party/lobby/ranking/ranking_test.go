package ranking

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"
)

// standings ranks games written "ab" for a beating b and "a=b" for a draw.
func standings(players, results string, order ...Criterion) string {
	var rows []Row
	for _, p := range players {
		rows = append(rows, Row{Player: int(p)})
	}
	var games []Game
	for r := range strings.FieldsSeq(results) {
		g := Game{Players: [2]int{int(r[0]), int(r[len(r)-1])}, Scores: [2]float64{1, 0}}
		if r[1] == '=' {
			g.Scores = [2]float64{.5, .5}
		}
		games = append(games, g)
	}
	Rank(rows, games, order)
	var out []string
	for _, r := range rows {
		out = append(out, fmt.Sprintf("%d%c", r.Rank, r.Player))
	}
	return strings.Join(out, " ")
}

func TestTieBreaks(t *testing.T) {
	for _, c := range []struct {
		name, results string
		order         []Criterion
		want          string
	}{
		{"level players share a rank", "ba ac ad bc db cd", []Criterion{Points}, "1a 1b 3c 3d"},
		{"their own game", "ba ac ad bc db cd", []Criterion{Points, HeadToHead}, "1b 2a 3c 4d"},
		{"a circle of wins stays level", "ab bc ca ad bd cd", []Criterion{Points, HeadToHead, Berger, Wins}, "1a 1b 1c 4d"},
		{"the stronger victim", "ad bc cd", []Criterion{Points, Berger}, "1b 2a 2c 4d"},
		{"a win before two draws", "a=c a=c bd", []Criterion{Points, Wins}, "1b 2a 2c 4d"},
		{"the longer run", "ac ca ad bd bd", []Criterion{Points, Streak}, "1b 2a 3c 4d"},
		{"fewer games", "ac da bc", []Criterion{Points, FewerGames}, "1b 1d 3a 4c"},
		{"but not none", "ab", []Criterion{Points, FewerGames}, "1a 2b 3c 3d"},
	} {
		if got := standings("abcd", c.results, c.order...); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestANameStaysTextInCSV(t *testing.T) {
	for name, want := range map[string]string{
		"Zoë":          "Zoë",
		`Ada, "the 1"`: `Ada, "the 1"`,
		"=1+1":         "'=1+1",
		"+39":          "'+39",
		"-Bo-":         "'-Bo-",
		"@SUM(A1)":     "'@SUM(A1)",
		"＝1":           "'＝1",
		"007":          "'007",
		"x;=1+1":       "x;'=1+1",
		"Bo ;)":        "Bo ;)",
	} {
		data := CSV([]Row{{Rank: 1, Points: 1.5, Wins: 1, Draws: 1, Berger: .25}}, []Criterion{Points, Berger},
			func(int) string { return name })
		text, marked := strings.CutPrefix(string(data), "\ufeff")
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || !marked {
			t.Fatalf("%q: %q, %v", name, data, err)
		}
		got := strings.Join(records[0], "|") + "\n" + strings.Join(records[1], "|")
		if want := "rank|name|points|games|wins|draws|losses|berger\n1|" + want + "|1.5|2|1|1|0|0.25"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
