package operator

import (
	"context"
	"errors"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/store"
)

const reportLife = 30 * 24 * time.Hour

// ErrBarred refuses a listed room to a guest whom the operator has barred.
var ErrBarred = refusal.NotAllowed.Saying("operator.barred")

// Moderation is the rooms that visitors have reported, and the guests who are barred from the list.
type Moderation struct{ reports, bars store.Items }

// ModerationOf returns the reports and bars that a journal holds.
func ModerationOf(journal *store.Journal) Moderation {
	return Moderation{journal.Items("report"), journal.Items("bar")}
}

// Report marks a room for the operator. Nothing is kept of who did, and a second report changes nothing.
func (m Moderation) Report(ctx context.Context, room string) error {
	if _, err := m.reports.Get(ctx, room); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return m.reports.Put(ctx, store.Item{Name: room}, time.Now().Add(reportLife))
}

// Reported lists the ids of the reported rooms.
func (m Moderation) Reported(ctx context.Context) (rooms []string, err error) {
	items, err := m.reports.All(ctx)
	for _, item := range items {
		rooms = append(rooms, item.Name)
	}
	return rooms, err
}

// Dismiss forgets a room's report.
func (m Moderation) Dismiss(ctx context.Context, room string) error {
	return m.reports.Delete(ctx, room)
}

// Bar keeps every room in which a guest sits off the list. The name is for the operator's page.
func (m Moderation) Bar(ctx context.Context, who guest.ID, name string) error {
	return m.bars.Put(ctx, store.Item{Name: string(who), Value: name}, time.Time{})
}

// Unbar undoes Bar.
func (m Moderation) Unbar(ctx context.Context, who guest.ID) error {
	return m.bars.Delete(ctx, string(who))
}

// Barred returns the name of each barred guest.
func (m Moderation) Barred(ctx context.Context) (map[guest.ID]string, error) {
	items, err := m.bars.All(ctx)
	names := make(map[guest.ID]string, len(items))
	for _, item := range items {
		names[guest.ID(item.Name)] = item.Value
	}
	return names, err
}

// CheckMayList returns ErrBarred if any of a person's browsers is barred.
func (m Moderation) CheckMayList(ctx context.Context, who guest.Person) error {
	barred, err := m.Barred(ctx)
	for id := range barred {
		if who.Has(id) {
			return ErrBarred
		}
	}
	return err
}
