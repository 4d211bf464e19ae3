package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"siam/hub/internal/wire"
)

// siteNoteFile is where, in the data folder, a server tells other commands how it is reached.
const siteNoteFile = "site.json"

// siteNote has a server's addresses, with their base path and no slash at the end.
type siteNote struct {
	Local  string `json:"local"`
	Public string `json:"public,omitzero"`
}

func (s *settings) siteNote(base string) siteNote {
	note := siteNote{Local: strings.Replace(localOrigin(s.hub.Addr), "//127.0.0.1:", "//localhost:", 1) + base}
	if s.hub.PublicURL != "" {
		note.Public = strings.TrimSuffix(strings.TrimRight(s.hub.PublicURL, "/"), base) + base
	}
	if s.domain.name != "" {
		note.Local = note.Public
	}
	return note
}

// save may fail unnoticed: a full disk must not keep a server from starting.
func (n siteNote) save(dir string) {
	_ = os.WriteFile(filepath.Join(dir, siteNoteFile), wire.Encode(n), 0o600)
}

func readSiteNote(dir string) (note siteNote, err error) {
	data, err := os.ReadFile(filepath.Join(dir, siteNoteFile))
	if err != nil {
		return note, err
	}
	return note, json.Unmarshal(data, &note)
}

// runningSite returns the local address of the server that last had a data folder, if Siam still answers there.
func runningSite(ctx context.Context, dir string) (string, error) {
	note, err := readSiteNote(dir)
	if err != nil {
		return "", err
	}
	status, body, err := ask(ctx, note.Local+"/manifest.webmanifest")
	if err == nil && (status != http.StatusOK || !strings.Contains(body, `"Siam"`)) {
		err = fmt.Errorf("another program answers at %s", note.Local)
	}
	return note.Local, err
}
