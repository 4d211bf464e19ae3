package archive

import (
	"context"

	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
)

// countedRooms is how many running rooms, and how many finished ones, CountRooms reads.
const countedRooms = 50

// CountRooms returns how many rooms a person has, and whether there are more than it counted.
func (a *Archive) CountRooms(ctx context.Context, who guest.Person) (count int, more bool, err error) {
	for _, finished := range []bool{false, true} {
		rows, err := a.journal.OfMember(ctx, who.Strings(), table.Kind, finished, 0, countedRooms+1)
		if err != nil {
			return 0, false, err
		}
		count, more = count+min(len(rows), countedRooms), more || len(rows) > countedRooms
	}
	return count, more, nil
}

// SeatName returns the name on one of a person's latest seats, or "".
func (a *Archive) SeatName(ctx context.Context, who guest.Person) (string, error) {
	const latest = 5
	for _, finished := range []bool{false, true} {
		rooms, _, err := a.roomsOf(ctx, who, finished, 0, latest)
		if err != nil {
			return "", err
		}
		for _, r := range rooms {
			for _, seat := range r.Seats {
				if seat != nil && who.Has(seat.Guest) {
					return seat.Name, nil
				}
			}
		}
	}
	return "", nil
}
