package pages

import (
	"net/http"

	"siam/hub/internal/archive"
	"siam/hub/internal/room/table"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/views"
)

// Rematch gives a room's page the form and the words for a rematch under other terms.
func (h *Handlers) Rematch(w http.ResponseWriter, r *request.Request) error {
	view, err := h.Rooms.View(r.Context(), r.ID)
	if err != nil {
		return err
	}
	seats := archive.SeatsOf(view.Card().Room())
	rematch := views.Rematch{Seats: [2]views.Seat{seats[1], seats[0]}, Plain: termsFor(view.RematchTerms())}
	if offer := view.Offer; offer != nil && offer.Terms != nil {
		rematch.Proposed, rematch.Named, rematch.Proposer = new(termsFor(*offer.Terms)), offer.Terms.Wire(), seats[offer.Side]
	}
	return reply.Page(w, r, http.StatusOK, views.RematchParts(h.PageFor(r), rematch))
}

func termsFor(terms table.Terms) views.Terms {
	return views.Terms{
		Rules: terms.Rules, Clocks: archive.ClocksOf(table.Card{Control: terms.Control}),
		Fairness: views.Fairness{FairStart: terms.FairStart, Repetition: terms.Repetition},
	}
}
