package lobby

import (
	"testing"

	"siam/hub/internal/refusal"
)

func TestANameMustBeSeenAndSeenToDiffer(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Ada\u200b", "Bo")
	e.refuses(refusal.BadMessage, "Cy", Command{Type: "join", Name: "\u2800"})
	e.refuses(refusal.BadMessage, "Bo", Command{Type: "rename", Name: "\u3164\u200d"})
	e.do("Bo", Command{Type: "rename", Name: "\u2800A\u2060da"})
	equal(t, "names", e.names(), "Ada, Ada\u200b (2), \u2800A\u2060da (3)")
}
