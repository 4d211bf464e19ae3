package store

import (
	"path/filepath"
	"testing"

	"siam/hub/internal/journaltest"
)

// releasedSchema is the schema's version in the release that wrote the fixtures.
const releasedSchema = 1

// A node cannot load a stream that holds a kind of event it does not know.
// Only a newer schema makes it step aside before it meets one.
func TestNewKindsOfEventComeWithANewerSchema(t *testing.T) {
	for _, folder := range []string{"../room/table", "../party/lobby"} {
		released := journaltest.Kinds(t, filepath.Join(folder, journaltest.Released))
		for kind := range journaltest.Kinds(t, filepath.Join(folder, journaltest.Unreleased)) {
			for _, database := range []string{"sqlite", "postgres"} {
				if steps, err := migrations(database); err != nil || !released[kind] && len(steps) <= releasedSchema {
					t.Errorf("the release does not know the event %q of %s, so %s needs a new migration (%v)", kind, folder, database, err)
				}
			}
		}
	}
}
