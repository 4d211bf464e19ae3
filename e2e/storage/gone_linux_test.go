package storage

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

const goneLine = "siam.db was deleted, moved or replaced"

func wantReadiness(t *testing.T, s *server.Server, want int) {
	t.Helper()
	if answer, err := (client.Guest{URL: s.URL}).Do(http.MethodGet, "/readyz", nil); answer == nil || answer.Status != want {
		t.Errorf("/readyz gives %v, %v; want %d", answer, err, want)
	}
}

func TestNoMoveIsConfirmedOnceTheDataFolderIsDeleted(t *testing.T) {
	s := server.Start(t)
	tables := []*client.Table{client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil)}
	client.Check(t, os.RemoveAll(s.Data))
	for _, table := range tables {
		err := table.Players[0].Move("@a1N")
		if refused, ok := errors.AsType[*client.Refusal](err); !ok || refused.Code != "unavailable" {
			t.Errorf("a move into a deleted folder gives %v", err)
		}
	}
	wantReadiness(t, s, http.StatusServiceUnavailable)
	wait.For(t, "the log to say why", func() bool { return strings.Contains(s.Log(), goneLine) })
	s.Stop()
	if n := strings.Count(s.Log(), goneLine); n != 1 {
		t.Errorf("the log says it %d times:\n%s", n, s.Log())
	}
}

func TestPlayResumesWhenTheDataFolderIsPutBack(t *testing.T) {
	s, aside := server.Start(t), filepath.Join(t.TempDir(), "aside")
	playThroughFault(t, s, func() {
		client.Check(t, os.Rename(s.Data, aside))
		wait.For(t, "the log to say why", func() bool { return strings.Contains(s.Log(), goneLine) })
	}, func() {
		client.Check(t, os.Rename(aside, s.Data))
		wantReadiness(t, s, http.StatusOK)
	})
}
