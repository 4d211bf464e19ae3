package table

import (
	"slices"
	"time"

	"siam/hub/internal/store"
)

// Kind is the kind of a room's stream in the journal.
const Kind = "room"

// unplayedLife is how long a room that nobody played in is kept.
const unplayedLife = 7 * 24 * time.Hour

// Awake reports whether the room has something to do with nobody in it.
func (t *Table) Awake() bool {
	_, deadline := t.Deadline(0)
	return deadline || t.BotToMove() > 0
}

// Index is what the journal's lists need to know of the room. It stays the same
// from one move to the next, so that a move costs one row.
func (t *Table) Index() store.Index {
	index := store.Index{
		Kind: Kind, Parent: t.Setup.Party, Awake: t.Awake(),
		Listed: t.Setup.Listed && (t.Game.Result == nil || !t.full()),
	}
	switch {
	case t.Setup.Imported:
		index.Finished = t.Game.Began
		index.Members = addMember(index.Members, Player{Guest: t.Setup.Maker})
	case t.Game.Result != nil:
		index.Finished = t.Game.Ended
	case len(t.Game.Steps) > 0:
	case len(t.Past) > 0:
		index.Finished = t.Game.Began // a rematch that is yet to start
	default:
		index.Expires = t.touched.Truncate(time.Hour).Add(unplayedLife)
	}
	for i := range t.Past {
		index.Members = addMember(index.Members, t.Past[i].Players[:]...)
	}
	index.Members = addMember(index.Members, t.Game.Players[:]...)
	for _, player := range t.Seats {
		if player != nil {
			index.Members = addMember(index.Members, *player)
		}
	}
	return index
}

func addMember(members []string, players ...Player) []string {
	for _, player := range players {
		if id := string(player.Guest); id != "" && !slices.Contains(members, id) {
			members = append(members, id)
		}
	}
	return members
}
