package views

import (
	"errors"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"siam/game"
	"siam/views/text"
)

// The bounds of the number fields in the forms that set up a game.
const (
	minMinutes      = 0.25
	maxMinutes      = 600
	maxSeconds      = 600
	maxBlockedPlies = 1000
)

const customChoice = "custom"

// FormError is a field that cannot be read, as a sentence of the catalogue.
type FormError struct {
	Key   string
	Pairs []any
	Field string
}

func (e *FormError) Error() string { return text.English.T(e.Key, e.Pairs...) }

// Explain words an error of ReadRules, ReadClock or ReadOdds, or any other fault against the rules.
func (p Page) Explain(err error) string {
	if wrong, ok := errors.AsType[*FormError](err); ok {
		return p.T(wrong.Key, wrong.Pairs...)
	}
	if fault, ok := errors.AsType[*game.Fault](err); ok {
		return fault.Tell(p.Lang.Format)
	}
	return err.Error()
}

// ClockChoice is one side's time. The zero value is no clock.
type ClockChoice struct {
	Initial, Increment time.Duration
	// Days is the time for each move of a slow game. Initial is then as long.
	Days int
}

var clockPresets = []ClockChoice{
	{Initial: 3 * time.Minute, Increment: 2 * time.Second},
	{Initial: 5 * time.Minute, Increment: 3 * time.Second},
	{Initial: 10 * time.Minute, Increment: 5 * time.Second},
	{Initial: 20 * time.Minute, Increment: 10 * time.Second},
}

// slowClocks are the clocks of days a move, which a party does not offer.
var slowClocks = []ClockChoice{daysAMove(1), daysAMove(3), daysAMove(7)}

func daysAMove(days int) ClockChoice {
	return ClockChoice{Initial: time.Duration(days) * 24 * time.Hour, Days: days}
}

func decimal(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }

// String is the clock as players write it, such as "5+3" or "3d", or "" for none.
func (c ClockChoice) String() string {
	if c.Initial == 0 {
		return ""
	}
	if c.Days > 0 {
		return strconv.Itoa(c.Days) + "d"
	}
	return decimal(c.Initial.Minutes()) + "+" + decimal(c.Increment.Seconds())
}

// label is the clock on a button or a card.
func (c ClockChoice) label(lang text.Lang) string {
	if c.Days > 0 {
		return c.words(lang)
	}
	return c.String()
}

func (c ClockChoice) words(lang text.Lang) string {
	if c.Initial == 0 {
		return lang.T("setup.noClock")
	}
	if c.Days > 0 {
		return lang.T("slow.perMove", "days", c.Days)
	}
	return lang.T("setup.clockWords", "minutes", decimal(c.Initial.Minutes()), "seconds", decimal(c.Increment.Seconds()))
}

// choice is the value of the radio button that stands for c.
func (c ClockChoice) choice() string {
	for _, preset := range slices.Concat([]ClockChoice{{}}, clockPresets, slowClocks) {
		if c == preset {
			return c.String()
		}
	}
	return customChoice
}

// orDefault gives number fields something to start from.
func (c ClockChoice) orDefault() ClockChoice {
	if c.Initial == 0 || c.Days > 0 {
		return clockPresets[1]
	}
	return c
}

// pliesField is empty for a block that lasts all game.
func pliesField(rules game.Rules) string {
	if rules.BlockedPlies == 0 {
		return ""
	}
	return strconv.Itoa(rules.BlockedPlies)
}

func presetOf(rules game.Rules) string {
	for _, preset := range game.Presets() {
		if preset.Rules == rules {
			return preset.Name
		}
	}
	return customChoice
}

// ReadRules reads the fields of RulesFields. With an error it still returns
// what it could read, for showing the form again.
func ReadRules(form url.Values) (game.Rules, error) {
	if preset := form.Get("preset"); preset != customChoice {
		return game.ParseRules(preset)
	}
	rules := game.Rules{OneExit: form.Has("oneExit"), EntryPush: form.Has("entryPush")}
	for _, name := range form["blocked"] {
		cell, err := game.ParseCell(name)
		if err != nil {
			return rules, err
		}
		rules.Blocked |= game.CellsOf(cell)
	}
	plies, ok := readNumber(form.Get("blockedPlies"), 0, maxBlockedPlies)
	if !ok || plies != math.Trunc(plies) {
		return rules, &FormError{"setup.badPlies", []any{"max", maxBlockedPlies}, "blockedPlies"}
	}
	if rules.Blocked == 0 {
		return rules, nil
	}
	rules.BlockedPlies = int(plies)
	_, err := game.ParseRules(rules.String())
	return rules, err
}

// ReadClock reads the fields of ClockFields. With an error it returns a custom
// clock all the same, so that the form comes back with those fields open.
func ReadClock(form url.Values) (ClockChoice, error) {
	if clock, slow := readSlowClock(form); slow {
		return clock, nil
	}
	switch choice := form.Get("clock"); choice {
	case "":
		return ClockChoice{}, nil
	case customChoice:
		return readTime("", form.Get("minutes"), form.Get("seconds"))
	default:
		minutes, seconds, _ := strings.Cut(choice, "+")
		return readTime("", minutes, seconds)
	}
}

func readSlowClock(form url.Values) (ClockChoice, bool) {
	for _, clock := range slowClocks {
		if form.Get("clock") == clock.String() {
			return clock, true
		}
	}
	return ClockChoice{}, false
}

// ReadOdds reads the fields of OddsFields: the rhinos' own clock, or none.
func ReadOdds(form url.Values) (ClockChoice, error) {
	if _, slow := readSlowClock(form); slow || !form.Has("odds") || form.Get("clock") == "" {
		return ClockChoice{}, nil
	}
	return readTime("rhino", form.Get("rhinominutes"), form.Get("rhinoseconds"))
}

func readTime(prefix, minutesField, secondsField string) (ClockChoice, error) {
	var err error
	seconds, ok := readNumber(secondsField, 0, maxSeconds)
	if !ok {
		seconds, err = 0, &FormError{"setup.badSeconds", []any{"max", maxSeconds}, prefix + "seconds"}
	}
	minutes, ok := readNumber(minutesField, minMinutes, maxMinutes)
	if !ok {
		minutes, err = 1, &FormError{"setup.badMinutes", []any{"max", maxMinutes}, prefix + "minutes"}
	}
	return ClockChoice{
		Initial:   time.Duration(minutes * float64(time.Minute)).Round(time.Millisecond),
		Increment: time.Duration(seconds * float64(time.Second)).Round(time.Millisecond),
	}, err
}

// readNumber takes a decimal comma as a point, and an empty field as zero.
func readNumber(field string, least, most float64) (float64, bool) {
	field = strings.Replace(strings.TrimSpace(field), ",", ".", 1)
	if field == "" {
		field = "0"
	}
	n, err := strconv.ParseFloat(field, 64)
	return n, err == nil && n >= least && n <= most
}
