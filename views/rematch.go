package views

import (
	"slices"

	"siam/game"
	"siam/views/text"
)

// Terms is what a game is played under.
type Terms struct {
	Rules    game.Rules
	Clocks   [2]ClockChoice
	Fairness Fairness
}

func (t Terms) sentences(lang text.Lang) []string {
	return append(variantSentences(lang, t.Rules), t.Fairness.sentences(lang)...)
}

// Rematch is a room's next game, by the sides that the players would have in it.
type Rematch struct {
	Seats [2]Seat
	// Plain is the terms that hold unless others are agreed.
	Plain Terms
	// Proposed is the other terms that are on offer, if any, and Named is the same in the protocol's words.
	Proposed *Terms
	Named    any
	Proposer Seat
}

// odds is the rhinos' own clock, or none.
func (r Rematch) odds() ClockChoice {
	if clocks := r.Plain.Clocks; clocks[game.Rhinos] != clocks[game.Elephants] {
		return clocks[game.Rhinos]
	}
	return ClockChoice{}
}

// differences says what the proposed terms change, a sentence for each change.
func (r Rematch) differences(lang text.Lang) (sentences []string) {
	was, will := r.Plain.sentences(lang), r.Proposed.sentences(lang)
	for _, sentence := range will {
		if !slices.Contains(was, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	for _, sentence := range was {
		if !slices.Contains(will, sentence) {
			sentences = append(sentences, lang.T("after.dropped", "rule", sentence))
		}
	}
	if r.Proposed.Clocks != r.Plain.Clocks {
		sentences = append(sentences, lang.T("after.clock", "next", r.clockWords(lang, r.Proposed.Clocks), "last", r.clockWords(lang, r.Plain.Clocks)))
	}
	return sentences
}

func (r Rematch) clockWords(lang text.Lang, clocks [2]ClockChoice) string {
	e, rhinos := clocks[game.Elephants], clocks[game.Rhinos]
	if e == rhinos {
		return e.words(lang)
	}
	return lang.T("after.odds", "e", isolate(r.Seats[game.Elephants].label(lang)), "eClock", e.words(lang),
		"r", isolate(r.Seats[game.Rhinos].label(lang)), "rClock", rhinos.words(lang))
}
