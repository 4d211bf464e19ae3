package archive

import (
	"cmp"
	"context"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
)

const (
	// A page holds a connection for each engagement, and a browser allows few over plain HTTP.
	maxRoomsFollowed   = 3
	maxPartiesFollowed = 2
	engagementsRead    = 50

	// partyLull is how long a party in which nothing happens may still call its guests.
	partyLull = 6 * time.Hour
	// invitationLife is how long a room with a free seat is likely to get its second player.
	invitationLife = 24 * time.Hour
)

// Engagements are the ids of the rooms and parties that may call a guest, the most pressing first.
type Engagements struct {
	Rooms   []string `json:"rooms"`
	Parties []string `json:"parties"`
}

// Any reports whether there is one.
func (e Engagements) Any() bool { return len(e.Rooms)+len(e.Parties) > 0 }

// EngagementsOf reads a guest's engagements from index rows, leaving out one id.
func (a *Archive) EngagementsOf(ctx context.Context, who guest.Person, except string) (Engagements, error) {
	now, found := time.Now(), Engagements{Rooms: []string{}, Parties: []string{}}
	// A party's listing follows its changes by the hour.
	rows, err := a.journal.CurrentOf(ctx, who.Strings(), now.Add(-partyLull-time.Hour), engagementsRead)
	if err != nil {
		return found, err
	}
	var rooms []storedRoom
	for _, row := range rows {
		switch {
		case row.Name == except:
		case row.Kind == table.Kind:
			// One damaged room must not silence the others.
			if r, err := a.roomOf(ctx, row.Row); err == nil && urgency(r.Card, who, now) != notEngaged {
				rooms = append(rooms, r)
			}
		case len(found.Parties) < maxPartiesFollowed:
			card, err := decode[lobby.Card](row.Head)
			if row.Head == nil || err == nil && !card.Closed && now.Sub(time.UnixMilli(card.ChangedMs)) < partyLull {
				found.Parties = append(found.Parties, row.Name)
			}
		}
	}
	slices.SortStableFunc(rooms, func(x, y storedRoom) int {
		return cmp.Or(cmp.Compare(urgency(x.Card, who, now), urgency(y.Card, who, now)), cmp.Compare(due(x.Card), due(y.Card)))
	})
	for _, r := range rooms[:min(len(rooms), maxRoomsFollowed)] {
		found.Rooms = append(found.Rooms, r.id)
	}
	return found, nil
}

// What a room may cost a guest who is not there, the soonest first.
const (
	gameInMinutes = iota
	seatInMinutes
	gameInDays
	nothingYet
	notEngaged
)

func urgency(card table.Card, who guest.Person, now time.Time) int {
	c, quiet := card.Room(), now.Sub(time.UnixMilli(card.ChangedMs))
	alone := !slices.ContainsFunc(c.Seats[:], func(p *table.Player) bool { return p == nil || p.Guest != "" && !who.Has(p.Guest) })
	switch {
	case !c.SeatsPerson(who) || c.Imported:
	case c.Playing() && !c.Paused && (c.Control != nil && c.Control[0].Days == 0 || c.Party != "") && quiet < invitationLife:
		return gameInMinutes
	case alone && (c.DeadlineMs == 0 || !c.Playing()):
	case c.Playing() && slices.ContainsFunc(who.IDs(), func(id guest.ID) bool { return c.Holds(id, c.Position.Turn()) }):
		return gameInDays
	case c.Playing():
		return nothingYet
	case c.Result == nil && quiet < invitationLife, c.Result != nil && c.Party == "" && quiet < 2*table.SeatKept:
		return seatInMinutes
	}
	return notEngaged
}

// due orders rooms of one urgency: games by their deadlines or else by how long
// they have waited, and the others as the index does, newest first.
func due(c table.Card) int64 {
	if !c.Playing() {
		return 0
	}
	return cmp.Or(c.DeadlineMs, c.ChangedMs)
}
