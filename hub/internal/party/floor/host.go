package floor

import (
	"slices"

	"siam/hub/internal/refusal"
)

func (f *Floor) configure(r request) ([]Event, error) {
	if r.Settings == nil {
		return nil, missing("settings")
	}
	if err := r.Settings.check(); err != nil {
		return nil, err
	}
	return []Event{configured{*r.Settings}}, nil
}

func (f *Floor) start(r request) ([]Event, error) {
	if f.Running() != nil {
		return nil, stale("running")
	}
	if r.Settings == nil {
		r.Settings = &f.Settings
	}
	events, err := f.configure(r)
	if err != nil {
		return nil, err
	}
	// Without a clock, one player who won't move would hold up everyone.
	if r.Settings.Clock == nil {
		return nil, refusal.BadMessage.Saying("partyrefusal.needsClock")
	}
	var draw began
	for _, m := range f.members((*Member).available) {
		draw.Entrants = append(draw.Entrants, m.ID)
	}
	if len(draw.Entrants) < 2 {
		return nil, notAllowed("tooFew")
	}
	r.Random.Shuffle(len(draw.Entrants), func(i, j int) { draw.Entrants[i], draw.Entrants[j] = draw.Entrants[j], draw.Entrants[i] })
	if r.Settings.Format == Knockout {
		draw.Places = drawPlaces(draw.Entrants)
	}
	if r.Settings.Format.Timed() {
		draw.Ends = r.Now.Add(r.Settings.duration())
	}
	return append(events, draw), nil
}

func (f *Floor) hold(r request) ([]Event, error) {
	t := f.Running()
	switch {
	case t == nil:
		return nil, stale("notRunning")
	case r.on() && t.IsHeld():
		return changeTo(t.HeldByHost, true, held{t.HeldSince, true}), nil
	case r.on():
		return []Event{held{r.Now, true}}, nil
	}
	return changeTo(t.IsHeld(), false, t.resume(r.Now)), nil
}

func (f *Floor) finish(request) ([]Event, error) {
	if f.Running() == nil {
		return nil, stale("notRunning")
	}
	return f.cutShort(func(m *Match) bool { return m.Tournament != nil }), nil
}

// cutShort ends the running tournament, if any, and calls off some live matches.
func (f *Floor) cutShort(stops func(*Match) bool) []Event {
	var events []Event
	for _, m := range f.Live {
		if stops(m) {
			events = append(events, cancelled{m.ID})
		}
	}
	if f.Running() != nil {
		events = append(events, finished{Early: true})
	}
	return events
}

func (f *Floor) clear(request) ([]Event, error) {
	if f.Running() != nil {
		return nil, stale("running")
	}
	return changeTo(f.Current, nil, cleared{}), nil
}

func (f *Floor) close(request) ([]Event, error) {
	if f.Closed {
		return nil, nil
	}
	return append(f.cutShort(func(*Match) bool { return true }), closed{}), nil
}

func (f *Floor) namedMatch(r request) (*Match, error) {
	if r.Game == 0 {
		return nil, missing("game")
	}
	if m := f.Match(r.Game); m != nil && m.Stage != Cancelled {
		return m, nil
	}
	return nil, refusal.NotFound.Saying("partyrefusal.noGame")
}

// forfeit also sits the loser out, or the next pairing would wait for them again.
func (f *Floor) forfeit(r request) ([]Event, error) {
	m, err := f.namedMatch(r)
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
	return append([]Event{ended{m.ID, WinFor(side.Other()), reasonForfeit}}, f.sitOut(r.Member)...), nil
}

// correct sets a result, of a finished game or of one that is still on.
func (f *Floor) correct(r request) ([]Event, error) {
	m, err := f.namedMatch(r)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]Outcome{ElephantsWin, RhinosWin, Draw, BothLose}, r.Outcome) {
		return nil, refusal.BadMessage.New("oneOf", "field", "outcome", "values", `"e", "r", "draw", "none"`)
	}
	events := changeTo(m.Outcome, r.Outcome, ended{m.ID, r.Outcome, reasonCorrected})
	// A new winner has rounds to play. If the bracket is whole, it finishes again at once.
	if t := m.Tournament; events != nil && m.in(Knockout) && t == f.Current && t.Finished && !t.cutShort {
		events = append(events, reopened{})
	}
	return events, nil
}
