package forms

import (
	"cmp"
	"net/http"

	"siam/hub/internal/refusal"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// ReadRematch turns the rematch form into the terms that its page then offers. It changes nothing.
func (h *Handlers) ReadRematch(w http.ResponseWriter, r *request.Request) error {
	fields, err := r.ReadForm()
	if err != nil {
		return err
	}
	rules, rulesErr := views.ReadRules(fields)
	clock, clockErr := views.ReadClock(fields)
	odds, oddsErr := views.ReadOdds(fields)
	if err := cmp.Or(rulesErr, clockErr, oddsErr); err != nil {
		reply.JSON(w, r, http.StatusBadRequest, wire.Error{Code: string(refusal.BadMessage), Message: h.PageFor(r).Explain(err)})
		return nil
	}
	fairness := views.ReadFairness(fields)
	reply.JSON(w, r, http.StatusOK, map[string]wire.Terms{"terms": {
		Rules: rules, Clock: controlOf(clock), RhinoClock: controlOf(odds), FairStart: fairness.FairStart, Repetition: fairness.Repetition,
	}})
	return nil
}
