package party

import (
	"testing"
	"testing/synctest"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

func TestACommandWithAnIDIsCarriedOutOnceAlsoAcrossARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 0)
		addBot := lobby.Command{Type: "bot", Level: 1, Ticket: wire.Ticket{RequestID: "1"}}
		check := addBot
		check.CheckOnly = true
		if err := v.act("host", check); err == nil || refusal.Of(err).Code != refusal.Stale {
			t.Errorf("the check of a command that never came gives %v", err)
		}
		v.must(v.act("host", addBot))
		stored := len(v.journal.Events(v.id))
		v.must(v.act("host", addBot))
		v.stop()
		v.start()
		v.must(v.act("host", addBot))
		v.must(v.act("host", check))
		if more := len(v.journal.Events(v.id)) - stored; more != 0 {
			t.Errorf("the repetitions stored %d events", more)
		}
	})
}
