package archive

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/views"
)

// finishedStep is how many finished rooms are read at a time.
const finishedStep = 50

// GamesOf lists up to a limit of a person's games from an offset, and says
// whether more follow. Those that wait for the person's move come first, then
// the others that are not over, and then the rest, room by room.
func (a *Archive) GamesOf(ctx context.Context, viewer guest.Person, offset, limit int) (page []views.GameCard, more bool, err error) {
	rooms, further, err := a.recentRooms(ctx, viewer)
	if err != nil {
		return nil, false, err
	}
	cards, err := a.openGames(ctx, rooms, viewer)
	wanted := offset + limit + 1
	for read := finishedStep; err == nil; read += finishedStep {
		for _, r := range rooms {
			if len(cards) >= wanted {
				break
			}
			// openGames has taken what is open among the recent rooms.
			if card, found := lastCard(r, viewer); found && (read > finishedStep || !isOpen(card)) {
				cards = append(cards, card)
			}
			earlier, err := a.earlierCards(ctx, r, viewer, wanted-len(cards))
			if err != nil {
				return nil, false, err
			}
			cards = append(cards, earlier...)
		}
		if len(cards) >= wanted || !further {
			return cards[min(offset, len(cards)):min(offset+limit, len(cards))], len(cards) >= wanted, nil
		}
		rooms, further, err = a.roomsOf(ctx, viewer, true, read, finishedStep)
	}
	return nil, false, err
}

// WaitingFor lists the games that wait for a person's move, the most pressing first.
func (a *Archive) WaitingFor(ctx context.Context, viewer guest.Person) ([]views.GameCard, error) {
	rooms, _, err := a.recentRooms(ctx, viewer)
	if err != nil {
		return nil, err
	}
	cards, err := a.openGames(ctx, rooms, viewer)
	return slices.DeleteFunc(cards, func(c views.GameCard) bool { return !c.Waits() }), err
}

// recentRooms returns all of a person's running rooms and the latest finished
// ones, and whether there are further finished ones. The index counts a room as
// finished until its rematch has a move, so those can hold a game that is on.
func (a *Archive) recentRooms(ctx context.Context, viewer guest.Person) (rooms []storedRoom, further bool, err error) {
	running, _, err := a.roomsOf(ctx, viewer, false, 0, math.MaxInt32-1)
	if err != nil {
		return nil, false, err
	}
	finished, further, err := a.roomsOf(ctx, viewer, true, 0, finishedStep)
	return append(running, finished...), further, err
}

func isOpen(c views.GameCard) bool { return !c.Over && !c.Imported }

// openGames returns a person's games in some rooms that are not over, the most pressing first.
func (a *Archive) openGames(ctx context.Context, rooms []storedRoom, viewer guest.Person) ([]views.GameCard, error) {
	outages, err := a.outagesIn(ctx, rooms)
	if err != nil {
		return nil, err
	}
	var cards []views.GameCard
	for _, r := range rooms {
		card, found := lastCard(r, viewer)
		if !found || !isOpen(card) {
			continue
		}
		if r.AsOfMs != 0 {
			// A room that is out of memory makes up for an outage only when it is next loaded.
			card.Deadline = time.UnixMilli(r.DeadlineMs).Add(clock.Lost(outages, time.UnixMilli(r.AsOfMs)))
		}
		cards = append(cards, card)
	}
	slices.SortStableFunc(cards, func(x, y views.GameCard) int {
		return cmp.Or(cmp.Compare(rank(x), rank(y)), x.Deadline.Compare(y.Deadline), y.Changed.Compare(x.Changed))
	})
	return cards, nil
}

// rank orders open games. Among those that wait for the viewer, a clock in
// minutes comes before one in days, and a person who waits before the computer.
func rank(c views.GameCard) int {
	tests := []bool{
		c.Waits() && c.Clock.Initial > 0 && c.Clock.Days == 0 && c.AgainstPerson(),
		c.Waits() && !c.Deadline.IsZero(),
		c.Waits() && c.AgainstPerson(),
		c.Waits(),
		!c.Deadline.IsZero(),
		true,
	}
	return slices.Index(tests, true)
}

// outagesIn returns the outages that the deadlines of some rooms' slow games may not allow for yet.
func (a *Archive) outagesIn(ctx context.Context, rooms []storedRoom) ([]clock.Outage, error) {
	since := int64(math.MaxInt64)
	for _, r := range rooms {
		since = min(since, cmp.Or(r.AsOfMs, since))
	}
	if since == math.MaxInt64 {
		return nil, nil
	}
	return a.journal.Outages(ctx, time.UnixMilli(since), time.Now())
}
