package cli

import (
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"

	"siam/hub/internal/web"
)

func TestTheHostIsToldWhyNobodyMayHaveConnected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		site := &web.Server{Config: web.Config{Addr: netip.MustParseAddrPort("0.0.0.0:8080")}}
		h, entered := &herald{terminal: terminal{out: &out}, site: site}, make(chan struct{})
		h.hintUnless(t.Context(), entered)
		if hint := out.String(); !strings.Contains(hint, "firewall") || !strings.Contains(hint, "client isolation") {
			t.Errorf("the hint is %q", hint)
		}

		out.Reset()
		close(entered)
		if h.hintUnless(t.Context(), entered); out.Len() > 0 {
			t.Errorf("with a guest in, the hint is %q", out.String())
		}
	})
}
