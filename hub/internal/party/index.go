package party

import (
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/store"
)

// Kind is the kind of a party's stream in the journal.
const Kind = "party"

// unusedLife is how long a party that nobody joined is kept.
const unusedLife = 7 * 24 * time.Hour

// isAwake reports whether a party has something to do with nobody looking.
func isAwake(f *lobby.Lobby) bool { return f.Running() != nil && !f.Running().IsHeld() }

// indexOf is what the journal's lists need to know of a party. Most hosts never
// close theirs, so one counts as finished whenever nothing is being played.
func indexOf(f *lobby.Lobby) store.Index {
	index := store.Index{Kind: Kind, Awake: isAwake(f)}
	hour := f.Changed.Truncate(time.Hour).Add(time.Hour)
	if len(f.Members) == 0 {
		index.Expires = hour.Add(unusedLife)
	} else if f.Running() == nil && len(f.Live) == 0 {
		index.Finished = hour
	}
	return index
}

// updateIndex follows the events rather than going with them, since it is read
// from the state that they lead to. A crash between the two is mended by the
// next load, which any visitor causes.
func (p *party) updateIndex() error {
	index, was := indexOf(p.lobby), p.index
	if index.Kind == was.Kind && index.Awake == was.Awake && index.Expires.Equal(was.Expires) && index.Finished.Equal(was.Finished) {
		return nil
	}
	err := p.write(store.Write{Stream: p.lobby.ID, Expect: p.lobby.Version, Index: &index})
	if err == nil {
		p.index = index
	}
	return err
}
