package pages

import (
	"errors"
	"net/http"
	"strconv"

	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

const (
	homeGames    = 12 // of the guest's own
	listedGames  = 6  // of each kind: in play, and with a free seat
	gamesPerPage = 24
	lastGamePage = 10_000
)

// Home shows the form for a new game, the guest's games and the listed ones.
func (h *Handlers) Home(w http.ResponseWriter, r *request.Request) error {
	mine, more, err := h.Archive.GamesOf(r.Context(), r.Person, 0, homeGames)
	listed, listedErr := h.Archive.ListedGames(r.Context(), r.Person, listedGames)
	if err := errors.Join(err, listedErr); err != nil && r.Context().Err() == nil {
		// The rest of the page is of use without its lists.
		h.Log.Error("cannot list games", "error", err)
	}
	home := views.Home{Levels: wire.BotLevels, Mine: mine, More: more, Listed: listed, Party: h.HostedParty() != ""}
	return reply.Page(w, r, http.StatusOK, views.HomePage(h.PageFor(r), home))
}

// Games shows one page of the guest's games.
func (h *Handlers) Games(w http.ResponseWriter, r *request.Request) error {
	page, _ := strconv.Atoi(r.URL.Query().Get("page")) // Anything but a number is the first page.
	page = min(max(page, 1), lastGamePage)
	cards, more, err := h.Archive.GamesOf(r.Context(), r.Person, (page-1)*gamesPerPage, gamesPerPage)
	if err != nil {
		return err
	}
	older := 0
	if more {
		older = page + 1
	}
	return reply.Page(w, r, http.StatusOK, views.GamesPage(h.PageFor(r), cards, page-1, older))
}
