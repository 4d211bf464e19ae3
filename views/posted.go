package views

import "errors"

// typed is a field as the guest sent it, if the page answers a form that has
// the field, or else the value that it starts with.
func (p Page) typed(field, initial string) string {
	if p.Posted.Has(field) {
		return p.Posted.Get(field)
	}
	return initial
}

// faultIn says what is wrong with a number field of the form that the page
// answers, or returns "".
func (p Page) faultIn(field string) string {
	_, rulesErr := ReadRules(p.Posted)
	_, clockErr := ReadClock(p.Posted)
	_, oddsErr := ReadOdds(p.Posted)
	for _, err := range []error{rulesErr, clockErr, oddsErr} {
		if wrong, ok := errors.AsType[*FormError](err); ok && wrong.Field == field {
			return p.Explain(wrong)
		}
	}
	return ""
}
