package lobby

import (
	"cmp"

	"siam/hub/internal/refusal"
)

func (l *Lobby) configure(r request) ([]Change, error) {
	if r.Settings == nil {
		return nil, missing("settings")
	}
	settings := settingsOf(*r.Settings)
	if err := settings.check(); err != nil {
		return nil, err
	}
	return []Change{configured{settings}}, nil
}

func (l *Lobby) start(r request) ([]Change, error) {
	if l.Running() != nil {
		return nil, stale("running")
	}
	settings := l.Settings
	if r.Settings != nil {
		settings = settingsOf(*r.Settings)
		settings.TournamentsOnly = settings.FairStart || settings.Repetition
	}
	if err := settings.check(); err != nil {
		return nil, err
	}
	// Without a clock, one player who won't move would hold up everyone.
	if settings.Clock == nil {
		return nil, refusal.BadMessage.Saying("partyrefusal.needsClock")
	}
	var draw began
	for _, m := range l.members((*Member).available) {
		if settings.takes(m, r.Moment) {
			draw.Entrants = append(draw.Entrants, m.ID)
		} else {
			draw.Absent = append(draw.Absent, m.ID)
		}
	}
	if err := draw.checkSize(settings.Format); err != nil {
		return nil, err
	}
	r.Random.Shuffle(len(draw.Entrants), func(i, j int) { draw.Entrants[i], draw.Entrants[j] = draw.Entrants[j], draw.Entrants[i] })
	if settings.Format == Knockout {
		draw.Places = drawPlaces(draw.Entrants)
	}
	if settings.Format.Timed() {
		draw.Ends = r.Now.Add(settings.duration())
	}
	return []Change{configured{settings}, draw}, nil
}

func (e began) checkSize(format Format) error {
	fewest := 2
	if format == Swiss {
		fewest = MinSwiss
	}
	switch {
	case len(e.Entrants) >= fewest:
		return nil
	case len(e.Entrants)+len(e.Absent) >= fewest:
		return notAllowed("fewHere", "min", fewest)
	case format == Swiss:
		return notAllowed("fewForSwiss", "min", fewest)
	}
	return notAllowed("tooFew")
}

func (l *Lobby) hold(r request) ([]Change, error) {
	t := l.Running()
	switch {
	case t == nil:
		return nil, stale("notRunning")
	case r.on() && t.IsHeld():
		return changeTo(t.HeldByHost, true, held{t.HeldSince, true}), nil
	case r.on():
		return []Change{held{r.Now, true}}, nil
	}
	return changeTo(t.IsHeld(), false, t.resume(r.Now)), nil
}

func (l *Lobby) finish(request) ([]Change, error) {
	if l.Running() == nil {
		return nil, stale("notRunning")
	}
	return l.cutShort(func(m *Match) bool { return m.Tournament != nil }), nil
}

// cutShort ends the running tournament, if any, and calls off some live matches.
func (l *Lobby) cutShort(stops func(*Match) bool) []Change {
	var changes []Change
	for _, m := range l.Live {
		if stops(m) {
			changes = append(changes, cancelled{m.ID})
		}
	}
	if l.Running() != nil {
		changes = append(changes, finished{Early: true})
	}
	return changes
}

func (l *Lobby) clear(request) ([]Change, error) {
	if l.Running() != nil {
		return nil, stale("running")
	}
	return changeTo(l.Current, nil, cleared{}), nil
}

func (l *Lobby) close(request) ([]Change, error) { return l.Closing(), nil }

// Closing returns the changes that close the party, unless it is closed.
func (l *Lobby) Closing() []Change {
	if l.Closed {
		return nil
	}
	return append(l.cutShort(func(*Match) bool { return true }), closed{})
}

func (l *Lobby) namedMatch(r request) (*Match, error) {
	if r.Game == 0 {
		return nil, missing("game")
	}
	if m := l.Match(r.Game); m != nil && m.Stage != Cancelled {
		return m, nil
	}
	return nil, refusal.NotFound.Saying("partyrefusal.noGame")
}

// checkUnchanged refuses a decision that the host made before the match got its present outcome.
func (m *Match) checkUnchanged(was Outcome) error {
	const none = Outcome(Playing)
	switch {
	case was == "", was == cmp.Or(m.Outcome, none):
		return nil
	case was != none && !was.isKnown():
		return refusal.BadMessage.New("oneOf", "field", "was", "values", `"e", "r", "draw", "none", "playing"`)
	}
	return stale("resultChanged")
}

func (o Outcome) isKnown() bool {
	_, known := scores[o]
	return known
}

// forfeit also sits the loser out, or the next pairing would wait for them again.
func (l *Lobby) forfeit(r request) ([]Change, error) {
	m, err := l.namedMatch(r)
	if err != nil {
		return nil, err
	}
	side, plays := m.SideOf(r.Member)
	switch {
	case !plays:
		return nil, refusal.NotFound.Saying("partyrefusal.notInGame")
	case !m.IsLive():
		return nil, stale("gameOver")
	}
	if err := m.checkUnchanged(r.Was); err != nil {
		return nil, err
	}
	return append([]Change{ended{m.ID, WinFor(side.Other()), reasonForfeit}}, l.sitOut(r.Member)...), nil
}

// correct sets a result, of a finished game or of one that is still on.
func (l *Lobby) correct(r request) ([]Change, error) {
	m, err := l.namedMatch(r)
	if err != nil {
		return nil, err
	}
	if !r.Outcome.isKnown() {
		return nil, refusal.BadMessage.New("oneOf", "field", "outcome", "values", `"e", "r", "draw", "none"`)
	}
	if m.Outcome == r.Outcome {
		return nil, nil
	}
	if err := m.checkUnchanged(r.Was); err != nil {
		return nil, err
	}
	changes := []Change{ended{m.ID, r.Outcome, reasonCorrected}}
	switch t := m.Tournament; {
	case !m.in(Knockout) || !t.Finished:
	case t == l.Current && !t.cutShort:
		// A new winner has rounds to play. If the bracket is whole, it finishes again at once.
		changes = append(changes, reopened{})
	case !t.keepsBracket(m, r.Outcome):
		return nil, notAllowed("bracketClosed")
	}
	return changes, nil
}
