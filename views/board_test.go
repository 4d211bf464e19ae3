package views

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"siam/game"
	"siam/views/text"
)

func boardOf(t *testing.T, position, rules string) Board {
	t.Helper()
	p, err := game.ParsePosition(position)
	if err != nil {
		t.Fatal(err)
	}
	r, err := game.ParseRules(rules)
	if err != nil {
		t.Fatal(err)
	}
	return Board{ID: "board", Position: p, Rules: r}
}

// captured renders a component, and lists what the pattern's groups capture in it.
func captured(t *testing.T, component templ.Component, pattern string) []string {
	t.Helper()
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(htmlOf(t, component), -1) {
		found = append(found, strings.Join(match[1:], " "))
	}
	return found
}

func TestBoardShowsItsPositionWithoutScripts(t *testing.T) {
	b := boardOf(t, "....s/...../.oNo./...../..... e - 3", "crosses")
	b.Last = "c2c3N"
	for _, c := range []struct {
		component templ.Component
		pattern   string
		want      []string
	}{
		{BoardMiniature(text.English, b), `class="piece" data-cell="(..)" data-piece="(.)"`, []string{"b3 o", "c3 N", "d3 o", "e5 s"}},
		{BoardMiniature(text.English, b), `class="trail" data-cell="(..)"`, []string{"c2", "c3"}},
		{BoardMiniature(text.English, b), `class="block" data-cell="(..)">([^<]*)`, []string{"c1 1 move", "c5 1 move"}},
		{BoardGrid(text.English, b), `aria-label="(.5, [^"]*)"`, []string{
			"a5, empty", "b5, empty", "c5, blocked for 1 more move", "d5, empty", "e5, rhino facing south"}},
		{BoardGrid(text.English, b), `data-cell="(..)" tabindex="0"`, []string{"c1"}},
		{BoardReserve(text.English, b, game.Rhinos), `class="(animal[^"]*)"`, []string{"animal", "animal", "animal", "animal", "animal away"}},
	} {
		if got := captured(t, c.component, c.pattern); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.pattern, got, c.want)
		}
	}
}

func TestBlockThatHasEndedIsNotShown(t *testing.T) {
	b := boardOf(t, "...../...../.ooo./...../..... e - 4", "crosses")
	if got := captured(t, BoardGrid(text.English, b), `(class="block"|blocked for)`); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestVariantsInPlainWords(t *testing.T) {
	for _, c := range []struct {
		rules, name string
		openings    []string
	}{
		{"", "Standard", nil},
		{"walls", "Walls", []string{"b2, d2, b4 and d4 are blocked all game"}},
		{"boxed", "Boxed game", []string{"c1 and c5 are blocked for the first 4 moves", "An animal may come in"}},
		{"oneExit blocked=a1 blockedPlies=1", "Custom rules", []string{"a1 is blocked for the first move.", "Each player may withdraw"}},
	} {
		rules := boardOf(t, game.Start().String(), c.rules).Rules
		if got := VariantsName(text.English, rules); got != c.name {
			t.Errorf("%q is called %q, want %q", c.rules, got, c.name)
		}
		if got := captured(t, Variants(text.English, rules), `<li>([^<]*)`); !slices.EqualFunc(got, c.openings, strings.HasPrefix) {
			t.Errorf("%q reads %q, want %q", c.rules, got, c.openings)
		}
	}
}

func TestDiagramsShowWhatTheirCaptionsSay(t *testing.T) {
	want := map[string]string{
		"enter": "E.o..", "step": "..Eo.", "turn": "..Eo.", "withdraw": "..o..", "push": ".Eo..",
		"heavy": "stuck", "team": ".EEoo", "help": ".Eooe", "opposed": "stuck", "outnumber": ".EEw.", "dropped": "...Eo",
		"won": "...En e", "gift": "...Ee r", "entry": "Eno..", "whole": ".Ewe.",
	}
	for _, d := range slices.Concat(actionDiagrams, strengthDiagrams, winnerDiagrams, []diagram{entryDiagram, wholeLineDiagram}) {
		got := strings.Split(d.after.String(), "/")[2]
		if !d.legal {
			got = "stuck"
		} else if d.push != nil && d.push.Outcome.Over {
			got += " " + d.push.Outcome.Winner.String()
		}
		if got != want[d.name] {
			t.Errorf("%s: got %q, want %q", d.name, got, want[d.name])
		}
		for _, key := range []string{"rules." + d.name + ".title", "rules." + d.name + ".text"} {
			if !text.Has(key) {
				t.Errorf("the catalogue lacks %s", key)
			}
		}
	}
}
