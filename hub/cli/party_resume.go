package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"siam/hub/internal/store"
	"siam/hub/internal/wire"
)

// lastPartyFile is where, in the data folder, `siam party` notes what it hosts.
const lastPartyFile = "last-party.json"

// lastParty is the party to resume. Its guests' pages reconnect only to the same port.
type lastParty struct {
	ID   string `json:"id"`
	Port uint16 `json:"port"`
}

func readLastParty(dir string) (lastParty, error) {
	var last lastParty
	path := filepath.Join(dir, lastPartyFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return last, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &last)
	}
	if err != nil {
		return last, fmt.Errorf("cannot tell from %s which party to resume (-new starts over): %w", path, err)
	}
	return last, nil
}

// save replaces the note in one step, so that a crash leaves the old one or the new.
func (l lastParty) save(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, lastPartyFile+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(wire.Encode(l))
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	defer store.SyncFolder(dir)
	return os.Rename(draft.Name(), filepath.Join(dir, lastPartyFile))
}
