// Package storage tests the real binary's care of its database: backups,
// deletions, the folder's lock and a full disk.
package storage

import (
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// wantRun runs a command, and checks its exit status and that it says some words.
func wantRun(t *testing.T, status int, words string, args ...string) {
	t.Helper()
	said, complaint, got := server.Run(t, args...)
	if status != 0 {
		said = complaint
	}
	if got != status || !strings.Contains(said, words) {
		t.Fatalf("siam %v exits with %d and says %q %q, want %d and %q", args, got, said, complaint, status, words)
	}
}

func TestABackupOfALiveServerIsServed(t *testing.T) {
	live, restored := server.Start(t), t.TempDir()
	table := client.NewTable(t, live.URL, nil)
	table.Play("@a1N", "@e5S")
	file := filepath.Join(restored, "siam.db")
	wantRun(t, 0, file, "backup", file, "-data", live.Data)
	wantRun(t, 1, "exists already", "backup", "-data", live.Data, file)
	table.Play("@b1N")

	again := server.StartWith(t, server.Config{Data: restored})
	ada := client.Must(table.Guests[0].At(again.URL).Join(table.ID))(t)
	if moves := ada.State().Moves; len(moves) != 2 {
		t.Fatalf("the backup holds the moves %v, want two", moves)
	}
	client.Check(t, ada.Move("@d1N"))
}

func TestADeletedRoomStopsBeingServed(t *testing.T) {
	s := server.Start(t)
	doomed, other := client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil)
	doomed.Play("@a1N")
	wantRun(t, 0, "Deleted "+doomed.ID, "delete", "-data", s.Data, s.URL+"/r/"+doomed.ID)
	client.Must(doomed.Players[0].AwaitClose())(t)
	_, err := doomed.Guests[0].Snapshot(doomed.ID)
	if answer, ok := errors.AsType[*client.Response](err); !ok || answer.Status != http.StatusNotFound {
		t.Errorf("asking for the deleted room gives %v, want 404", err)
	}
	wantRun(t, 1, "there is no room", "delete", "-data", s.Data, doomed.ID)
	other.Play("@a1N")
}

func TestTheFoldersLockDiesWithItsServer(t *testing.T) {
	s := server.Start(t)
	wantRun(t, 1, "another siam is using this data folder", "-addr", "127.0.0.1:0", "-data", s.Data)
	s.Kill()
	s.Restart()
	client.NewTable(t, s.URL, nil).Play("@a1N")
}

func TestWrongCallsNameTheirFault(t *testing.T) {
	empty := t.TempDir()
	wantRun(t, 2, "FILE is missing", "backup")
	wantRun(t, 2, "standard output", "backup", "-")
	wantRun(t, 2, "pg_dump", "backup", "-database", "postgres://127.0.0.1/siam", "copy.db")
	wantRun(t, 1, "holds no siam.db", "backup", "-data", empty, filepath.Join(empty, "copy.db"))
	wantRun(t, 2, "neither a room's id", "delete", "lobby")
	wantRun(t, 1, "holds no siam.db", "delete", "-data", empty, "abcdefg234")
	wantRun(t, 2, "-database is missing", "migrate")
	wantRun(t, 1, "must be a URL", "-addr", "127.0.0.1:0", "-database", "games.db")
	wantRun(t, 1, "no PostgreSQL database", "-addr", "127.0.0.1:0", "-data", empty, "-peer-addr", "127.0.0.1:1")
}
