package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"siam/hub/internal/room"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
)

// A summary is only a copy of what a journal leads to. One that is missing or
// damaged is made again by whoever needs it.

func decode[T any](data []byte) (value T, err error) {
	err = json.Unmarshal(data, &value)
	return value, err
}

func decodeCard(data []byte) (table.Card, error) {
	card, err := decode[table.Card](data)
	if err == nil && (card.Number < 1 || card.Result != nil && slices.Contains(card.Seats[:], nil)) {
		err = errors.New("it lacks the game's number or a player")
	}
	return card, err
}

// ReadCard reads the summary of a room.
func ReadCard(head []byte) (table.Card, error) {
	card, err := decodeCard(head)
	if err != nil {
		return card, fmt.Errorf("its summary: %w", err)
	}
	return card, nil
}

// ReadPart reads the summary of a finished game, and its moves if the part has its Detail.
func ReadPart(part store.Part) (card table.Card, moves table.Moves, err error) {
	card, err = decodeCard(part.Head)
	if err == nil && (card.Number != part.Number || card.Result == nil && !card.Imported) {
		err = errors.New("it is not of that game's end")
	}
	if err == nil && part.Detail != nil {
		moves, err = decode[table.Moves](part.Detail)
	}
	if err != nil {
		err = fmt.Errorf("the summary of game %d: %w", part.Number, err)
	}
	return card, moves, err
}

// remake makes a room's summary from its journal, and notes the damage that calls for it, if any.
func (a *Archive) remake(ctx context.Context, id string, damage error) (*store.Summary, error) {
	if damage != nil {
		a.journal.Damages().Note(id, room.Streams.Damaged(id, damage))
	}
	// A summary that could not be stored is still right.
	summary, err := room.Streams.Summarise(ctx, a.journal, id)
	if summary == nil {
		return nil, err
	}
	return summary, nil
}

func (a *Archive) roomOf(ctx context.Context, row store.Row) (storedRoom, error) {
	card, damage := ReadCard(row.Head)
	if damage == nil {
		return storedRoom{row.Name, card}, nil
	}
	if row.Head == nil {
		damage = nil // the server has not got to it yet
	}
	summary, err := a.remake(ctx, row.Name, damage)
	if err == nil {
		card, err = ReadCard(summary.Head)
	}
	return storedRoom{row.Name, card}, err
}

func (a *Archive) gameOf(ctx context.Context, id string, part store.Part) (table.Card, table.Moves, error) {
	card, moves, damage := ReadPart(part)
	if damage == nil {
		return card, moves, nil
	}
	summary, err := a.remake(ctx, id, damage)
	if err != nil {
		return card, moves, err
	}
	if i := slices.IndexFunc(summary.Parts, func(p store.Part) bool { return p.Number == part.Number }); i >= 0 {
		return ReadPart(summary.Parts[i])
	}
	return card, moves, room.Streams.Damaged(id, damage)
}

// isUnreadable reports whether a list must pass over a room, which has gone or is damaged.
func isUnreadable(err error) bool {
	return errors.Is(err, room.ErrNoRoom) || errors.Is(err, store.ErrDamaged)
}
