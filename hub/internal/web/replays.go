package web

import (
	"net/http"
	"net/url"
	"strconv"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/views"
)

// replayRoutes are a game once it is over: its page, its record, and the way
// back in for a record. They read the journal, so any node answers, and no room wakes.
func (s *Server) replayRoutes() {
	s.page("GET /r/{id}/games/{n}", s.showReplay)
	s.page("GET /r/{id}/games/{n}/record", s.sendRecord)
	s.page("GET /import", s.showImport)
	s.page("POST /import", s.importRecord)
}

// readGame returns the room {id} and its game {n}.
func (s *Server) readGame(r *request) (*table.Table, table.Game, error) {
	if err := r.readID(); err != nil {
		return nil, table.Game{}, err
	}
	t, err := room.Read(r.Context(), s.Journal, r.id)
	if err != nil {
		return nil, table.Game{}, err
	}
	g, err := gameNumbered(&t, r.PathValue("n"))
	return &t, g, err
}

func gameNumbered(t *table.Table, number string) (table.Game, error) {
	games := t.Games()
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(games) {
		return table.Game{}, refusal.NotFound.Saying("replay.noGame", "n", len(games))
	}
	return games[n-1], nil
}

// readPly returns how many moves a link asks to have played. If it asks for
// nothing it gets them all, as it does when it is wrong.
func readPly(query url.Values, moves int) (ply int, wrong bool) {
	if !query.Has("ply") {
		return moves, false
	}
	ply, err := strconv.Atoi(query.Get("ply"))
	if err != nil || ply < 0 || ply > moves {
		return moves, true
	}
	return ply, false
}

func (s *Server) showReplay(w http.ResponseWriter, r *request) error {
	t, g, err := s.readGame(r)
	if err != nil {
		return err
	}
	if g.Result == nil && !t.Setup.Imported {
		// Only the room knows who may have aids and advice while its game runs.
		http.Redirect(w, r.Request, s.Base.Path("r", r.id), http.StatusFound)
		return nil
	}
	replay := views.Replay{
		ID: r.id, Number: g.Number, Record: recordOf(t, g, r.lang), Positions: []game.Position{g.Start},
		Imported: t.Setup.Imported, Party: t.Setup.Party,
	}
	for _, step := range g.Steps {
		replay.Positions = append(replay.Positions, step.Position)
	}
	replay.Ply, replay.Misled = readPly(r.URL.Query(), len(g.Steps))
	if g.Result != nil {
		replay.Reason = g.Result.Reason
	}
	if g.Players[game.Rhinos].Guest == r.guest && g.Players[game.Elephants].Guest != r.guest {
		replay.Near = game.Rhinos
	}
	for _, other := range t.Games() {
		if other.Result != nil {
			replay.Games = append(replay.Games, views.ReplayGame{Number: other.Number, Names: namesOf(other, r.lang), Result: resultOf(other)})
		}
	}
	return sendPage(w, r, http.StatusOK, views.ReplayPage(s.pageFor(r), replay))
}
