package lobby

import (
	"testing"
	"time"

	"siam/hub/internal/refusal"
)

func TestAPinLastsUntilItsGameEndsOrTheHostTakesItOff(t *testing.T) {
	e := newEvening(t, 1, numbered(4)...)
	e.begin(RoundRobin)
	e.refuses(refusal.NotAllowed, e.guestOf(1), Command{Type: "pin", Game: 1})
	e.refuses(refusal.BadMessage, host, Command{Type: "pin"})
	e.refuses(refusal.NotFound, host, Command{Type: "pin", Game: 9})

	e.do(host, Command{Type: "pin", Game: 1})
	e.do(host, Command{Type: "pin", Game: 2})
	e.do(host, Command{Type: "pin", Game: 1, On: off})
	e.restart(time.Second)
	equal(t, "pinned", e.Pinned(), 2)
	e.do(host, Command{Type: "pin", Game: 2, On: off})
	equal(t, "once it is taken off", e.Pinned(), 0)

	e.do(host, Command{Type: "pin", Game: 1})
	e.do(host, Command{Type: "correct", Game: 1, Outcome: Draw})
	equal(t, "once its game is over", e.Pinned(), 0)
	e.refuses(refusal.Stale, host, Command{Type: "pin", Game: 1})
}
