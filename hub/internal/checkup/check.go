// Package checkup reads every stored room and party to find the damaged ones,
// and salvages them. It works beside a running server.
package checkup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"siam/hub/internal/archive"
	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
)

// A Finding is one damaged room or party.
type Finding struct {
	store.Stream
	Damage error // names the stream
	// SummaryOnly says that the events are whole.
	SummaryOnly bool
}

// A Report is what a check has found.
type Report struct {
	Streams  int   // how many were read
	File     error // the damage to an embedded database's file, if any
	Findings []Finding
}

// Damaged reports whether anything is.
func (r Report) Damaged() bool { return r.File != nil || len(r.Findings) > 0 }

// Check reads every journal and every summary.
func Check(ctx context.Context, in *store.Inspection) (report Report, err error) {
	if err := in.CheckPages(ctx); errors.Is(err, store.ErrDamaged) {
		report.File = err
	} else if err != nil {
		return report, err
	}
	streams, err := in.Streams(ctx)
	if err != nil && report.File == nil {
		return report, err
	}
	for _, s := range streams {
		checkEvents, checkSummary := checkRoom, checkRoomSummary
		if s.Kind == lobby.Kind {
			checkEvents, checkSummary = checkParty, checkPartySummary
		}
		finding := Finding{Stream: s, Damage: checkEvents(ctx, in, s.Name)}
		if finding.Damage == nil {
			finding.Damage, finding.SummaryOnly = checkSummary(ctx, in, s.Name), true
		}
		switch err := finding.Damage; {
		case errors.Is(err, store.ErrDamaged):
			report.Findings = append(report.Findings, finding)
		case errors.Is(err, store.ErrNotFound), errors.Is(err, party.ErrNoParty):
			continue // deleted meanwhile
		case err != nil:
			return report, err
		}
		report.Streams++
	}
	return report, nil
}

// CheckFile is Check for a backup.
func CheckFile(ctx context.Context, path string) (Report, error) {
	in, err := store.InspectFile(ctx, path)
	if err != nil {
		return Report{}, err
	}
	report, err := Check(ctx, in)
	return report, errors.Join(err, in.Close())
}

// checkRoom also plays each move again, which a server does not do as it loads.
func checkRoom(ctx context.Context, in *store.Inspection, id string) error {
	_, events, err := in.Load(ctx, id)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	if err == nil {
		err = mendRoom(id, events, store.Summary{}).fault
	}
	if err != nil {
		return room.Streams.Damaged(id, err)
	}
	return nil
}

func checkRoomSummary(ctx context.Context, in *store.Inspection, id string) error {
	summary, err := in.Summary(ctx, id)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	if err == nil && summary.Head != nil {
		_, err = archive.ReadCard(summary.Head)
	}
	for _, part := range summary.Parts {
		if err == nil {
			_, _, err = archive.ReadPart(part)
		}
	}
	if err != nil {
		return room.Streams.Damaged(id, err)
	}
	return nil
}

func checkParty(ctx context.Context, in *store.Inspection, id string) error {
	_, err := party.Streams.Read(ctx, in, id)
	return err
}

func checkPartySummary(ctx context.Context, in *store.Inspection, id string) error {
	summary, err := in.Summary(ctx, id)
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return err
	}
	if err == nil && summary.Head != nil {
		if err = json.Unmarshal(summary.Head, new(lobby.Card)); err != nil {
			err = fmt.Errorf("its summary: %w", err)
		}
	}
	if err != nil {
		return party.Streams.Damaged(id, err)
	}
	return nil
}
