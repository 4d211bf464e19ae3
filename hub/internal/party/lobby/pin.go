package lobby

import "time"

// Pinned returns the match that the host has made the wall's largest, or 0. A pin lasts as long as its match.
func (l *Lobby) Pinned() int {
	if m := l.Match(l.pinned); m != nil && m.IsLive() {
		return m.ID
	}
	return 0
}

func (l *Lobby) pin(r request) ([]Change, error) {
	m, err := l.namedMatch(r)
	switch {
	case err != nil:
		return nil, err
	case !r.on():
		return changeTo(l.Pinned() == m.ID, false, pinned{}), nil
	case !m.IsLive():
		return nil, stale("gameOver")
	}
	return changeTo(l.Pinned(), m.ID, pinned{m.ID}), nil
}

// pinned puts a match in the wall's largest place or, with none, leaves that to the tensest.
type pinned struct {
	Match int `json:"match,omitzero"`
}

func (e pinned) apply(l *Lobby, _ time.Time) { l.pinned = e.Match }
