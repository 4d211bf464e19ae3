package checkup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"siam/hub/internal/guest"
	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
	"siam/hub/internal/stream/event"
)

// Salvage mends one finding in the journal, and says what it did. Before it
// changes any event, it writes all that is stored of the stream to a file in dir.
func Salvage(ctx context.Context, in *store.Inspection, journal *store.Journal, f Finding, dir string) (string, error) {
	if f.Kind == lobby.Kind {
		return salvage(ctx, in, journal, f, dir, party.Streams, mendParty)
	}
	return salvage(ctx, in, journal, f, dir, room.Streams, mendRoom)
}

func salvage[V stream.Value[V, C], C any](ctx context.Context, in *store.Inspection, journal *store.Journal, f Finding, dir string,
	kind *stream.Kind[V, C], mend func(string, [][]byte, store.Summary) mending[event.Event[C]]) (string, error) {
	if f.SummaryOnly {
		_, err := kind.Summarise(ctx, journal, f.Name)
		return "made its summary again, and nothing is lost", err
	}
	stored, length, err := in.Remains(ctx, f.Name)
	if err != nil {
		return "", err
	}
	summary, err := in.Summary(ctx, f.Name)
	if err != nil {
		return "", err
	}
	if err := setAside(dir, f.Stream, stored, summary); err != nil {
		return "", err
	}
	mended := mend(f.Name, stored, summary)
	if len(mended.events) == 0 {
		return "deleted it, since its first event is lost", journal.DeleteAt(ctx, f.Name, length)
	}
	_, w, err := kind.Creation(f.Name, mended.events)
	if err == nil {
		err = journal.Replace(ctx, length, w)
	}
	return fmt.Sprintf("kept %d of its %d events, and worked out %d more", len(mended.events)-mended.restored, len(stored), mended.restored), err
}

// setAside writes a line of JSON for each event and summary. Bytes that are not JSON are in base64.
func setAside(dir string, s store.Stream, events [][]byte, summary store.Summary) error {
	name := s.Name
	if id, plain := guest.ReadLink(name); !plain || id != name {
		name = fmt.Sprintf("%x", name) // a damaged name must not be read as a path
	}
	file, err := os.OpenFile(filepath.Join(dir, name+".jsonl"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	write := func(what string, data []byte) {
		line := map[string]any{"of": what}
		if json.Valid(data) {
			line["data"] = json.RawMessage(data)
		} else {
			line["bytes"] = data
		}
		if err == nil {
			err = encoder.Encode(line)
		}
	}
	for i, data := range events {
		write("event "+strconv.Itoa(i+1), data)
	}
	write("summary", summary.Head)
	for _, part := range summary.Parts {
		write("game "+strconv.Itoa(part.Number), part.Head)
		write("moves of game "+strconv.Itoa(part.Number), part.Detail)
	}
	defer store.SyncFolder(dir)
	return errors.Join(err, file.Sync(), file.Close())
}
