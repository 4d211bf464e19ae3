package cli

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"

	"siam/game/cli/command"
)

func TestTheHostIsToldWhyNobodyMayHaveConnected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		h := &partyConsole{out: &command.Printer{To: &out}, addr: netip.MustParseAddrPort("0.0.0.0:8080")}
		connected := make(chan struct{})
		h.hintUnless(t.Context(), connected)
		if hint := out.String(); !strings.Contains(hint, "firewall") || !strings.Contains(hint, "client isolation") {
			t.Errorf("the hint is %q", hint)
		}

		out.Reset()
		close(connected)
		if h.hintUnless(t.Context(), connected); out.Len() > 0 {
			t.Errorf("with a guest in, the hint is %q", out.String())
		}
	})
}
