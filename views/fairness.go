package views

import (
	"net/url"

	"siam/views/text"
)

// Fairness is the terms of a game that are neither its rules nor its clock.
type Fairness struct{ FairStart, Repetition bool }

// ReadFairness reads the fields of FairnessFields.
func ReadFairness(form url.Values) Fairness {
	return Fairness{FairStart: form.Has("fairStart"), Repetition: form.Has("repetition")}
}

// sentences says what holds, a sentence for each term.
func (f Fairness) sentences(lang text.Lang) (sentences []string) {
	if f.FairStart {
		sentences = append(sentences, lang.T("fair.startTerm"))
	}
	if f.Repetition {
		sentences = append(sentences, lang.T("fair.repetitionTerm"))
	}
	return sentences
}
