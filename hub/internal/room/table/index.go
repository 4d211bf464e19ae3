package table

import (
	"slices"
	"time"

	"siam/hub/internal/index"
)

// Kind is the kind of a room's stream in the journal.
const Kind = "room"

// unplayedLife is how long a room that nobody played in is kept.
const unplayedLife = 7 * 24 * time.Hour

// Awake reports whether the room stays in memory with nobody in it: the computer
// is to move, or a deadline runs that is not a long clock's.
func (t *Table) Awake() bool {
	return t.BotToMove() > 0 || !t.Game.Held && (t.awaitsFirstMove() || t.ticking() && !t.hasLongClock())
}

// WaitingSince returns when the turn began, in a game that is on.
func (t *Table) WaitingSince() time.Time {
	if !t.Playing() {
		return time.Time{}
	}
	if t.touched.Before(t.Game.turnStart) {
		return t.touched
	}
	return t.Game.turnStart
}

// Index says which lists hold the room. It stays the same from one move to the next.
func (t *Table) Index() index.Listing {
	listing := index.Listing{
		Parent: t.Setup.Party, Awake: t.Awake(),
		Listed: t.Setup.Listed && !t.IsClosed() && (t.Game.Result == nil || !t.full()),
	}
	switch {
	case t.Setup.Imported:
		listing.Finished = t.Game.Began
		listing.Members = addMember(listing.Members, Player{Guest: t.Setup.Maker})
	case t.Game.Result != nil:
		listing.Finished = t.Game.Ended
	case t.Game.Played() > 0, t.Slow() && t.Playing():
	case len(t.Past) > 0:
		listing.Finished = t.Game.Began // a rematch that is yet to start
	default:
		listing.Expires = t.touched.Truncate(time.Hour).Add(unplayedLife)
	}
	for i := range t.Past {
		listing.Members = addMember(listing.Members, t.Past[i].Players[:]...)
	}
	listing.Members = addMember(listing.Members, t.Game.Players[:]...)
	for _, player := range t.Seats {
		if player != nil {
			listing.Members = addMember(listing.Members, *player)
		}
	}
	for _, n := range t.Newcomers {
		listing.Members = addMember(listing.Members, Player{Guest: n.Guest}, Player{Guest: n.Holder})
	}
	return listing
}

func addMember(members []string, players ...Player) []string {
	for _, player := range players {
		if id := string(player.Guest); id != "" && !slices.Contains(members, id) {
			members = append(members, id)
		}
	}
	return members
}
