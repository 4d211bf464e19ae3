package storage

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// playThroughFault has a move meet a disk's fault, and then its end.
func playThroughFault(t *testing.T, s *server.Server, begin, end func()) {
	table := client.NewTable(t, s.URL, nil)
	table.Play("@a1N")
	table.State() // both players have seen it
	begin()

	err := table.Players[1].Move("@e5S")
	refused, ok := errors.AsType[*client.Refusal](err)
	if !ok || refused.Code != "unavailable" || !strings.Contains(refused.Message, "can’t save") {
		t.Fatalf("a move onto a failing disk gives %v", err)
	}
	_, err = table.Guests[0].NewRoom(nil)
	if answer, ok := errors.AsType[*client.Response](err); !ok || answer.Status != http.StatusServiceUnavailable {
		t.Errorf("a new room on a failing disk gives %v, want 503", err)
	}
	if moves := client.Must(table.Guests[0].Join(table.ID))(t).State().Moves; len(moves) != 1 {
		t.Errorf("a newcomer sees the moves %v, want only the first", moves)
	}

	end()
	table.Play("@d5S", "@b1N")
	s.Restart()
	if got := client.Must(table.Guests[0].Snapshot(table.ID))(t).Field("moves"); !strings.Contains(got, "@b1N") || strings.Contains(got, "@e5S") {
		t.Errorf("after a restart the moves are %s", got)
	}
	if !strings.Contains(s.Log(), "cannot write to the journal") {
		t.Error("the log does not tell the host")
	}
}

// A limit on file sizes makes the kernel refuse writes, and needs no root.
func TestPlayResumesAfterWritesFail(t *testing.T) {
	s := server.Start(t)
	var usual unix.Rlimit
	client.Check(t, unix.Prlimit(s.PID(), unix.RLIMIT_FSIZE, nil, &usual))
	playThroughFault(t, s,
		func() { client.Check(t, unix.Prlimit(s.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Max: usual.Max}, nil)) },
		func() { client.Check(t, unix.Prlimit(s.PID(), unix.RLIMIT_FSIZE, &usual, nil)) })
}
