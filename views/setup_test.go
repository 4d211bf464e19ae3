package views

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"siam/game"
	"siam/views/text"
)

func readForm(t *testing.T, query string) (NewGame, error) {
	t.Helper()
	form, err := url.ParseQuery(query)
	if err != nil {
		t.Fatal(err)
	}
	return ReadNewGame(form)
}

func TestTheFormReadsAsPeopleFillIt(t *testing.T) {
	for query, want := range map[string]string{
		"":                        " |  | ",
		"preset=walls&oneExit=on": "blocked=b2,d2,b4,d4 |  | ",
		"preset=custom&blocked=a1&blocked=E5&blockedPlies=6&entryPush=on": "entryPush blocked=a1,e5 blockedPlies=6 |  | ",
		"preset=custom&blockedPlies=6":                                    " |  | ",
		"clock=5%2B3&minutes=nonsense":                                    " | 5+3 | ",
		"clock=custom&minutes=+2,5+&seconds=":                             " | 2.5+0 | ",
		"clock=5%2B3&odds=on&rhinominutes=1&rhinoseconds=2":               " | 5+3 | 1+2",
		"odds=on&rhinominutes=1":                                          " |  | ",
	} {
		form, err := readForm(t, query)
		if got := form.Rules.String() + " | " + form.Clock.String() + " | " + form.Odds.String(); err != nil || got != want {
			t.Errorf("%s reads as %q, %v; want %q", query, got, err, want)
		}
	}
}

func TestAWrongFieldIsNamed(t *testing.T) {
	for query, want := range map[string]string{
		"clock=custom&minutes=NaN":                  "number of minutes",
		"clock=custom&minutes=0":                    "number of minutes",
		"clock=custom&minutes=5&seconds=-1":         "seconds added",
		"preset=custom&blocked=a1&blockedPlies=1.5": "whole number",
		"preset=custom&blocked=z9":                  "z9",
		"preset=custom" + strings.ReplaceAll(" a1 a2 a3 a4 a5 b1 b2", " ", "&blocked="): "6",
		"position=nonsense": "position",
	} {
		if _, err := readForm(t, query); err == nil || !strings.Contains(Page{}.Explain(err), want) {
			t.Errorf("%s gives %v, which should speak of %q", query, err, want)
		}
	}
}

func FuzzReadNewGame(f *testing.F) {
	f.Add("preset=custom&blocked=a1&blockedPlies=6&clock=custom&minutes=2,5&odds=on&rhinominutes=1e2")
	f.Fuzz(func(t *testing.T, query string) {
		fields, _ := url.ParseQuery(query) // What it could read is a form too.
		form, _ := ReadNewGame(fields)
		for _, clock := range []ClockChoice{form.Clock, form.Odds} {
			if clock.Initial < 0 || clock.Days == 0 && clock.Initial > maxMinutes*time.Minute || clock.Increment < 0 || clock.Increment > maxSeconds*time.Second {
				t.Errorf("%s makes the clock %v", query, clock)
			}
		}
	})
}

func TestTheHomePagesBoardIsARealPosition(t *testing.T) {
	if err := (game.Rules{}).CheckStart(Showpiece().Position); err != nil {
		t.Error(err)
	}
}

func TestAGameCardSpeaksToItsViewer(t *testing.T) {
	full, board := [2]Seat{{Name: "Ada"}, {Name: "Bo"}}, Board{Position: game.Start()}
	for want, card := range map[string]GameCard{
		"Your move":            {Seats: full, Board: board, You: "e"},
		"Their move":           {Seats: full, Board: board, You: "r"},
		"Playing now":          {Seats: full},
		"Sit down and play":    {},
		"Waiting for a player": {You: "e"},
		"You lost":             {Over: true, Winner: "r", You: "e"},
		"Rhinos won":           {Over: true, Winner: "r", You: "er"},
		"Draw":                 {Over: true, You: "e"},
		"Imported":             {Imported: true},
	} {
		if got := text.English.T("card.state", "state", card.state()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
