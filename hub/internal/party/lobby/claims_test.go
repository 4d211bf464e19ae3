package lobby

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

const week = 7 * 24 * time.Hour

// ask has a phone claim a place, and returns the command that approves it.
func (e *evening) ask(phone string, member MemberID) Command {
	e.t.Helper()
	e.do(phone, Command{Type: "claim", Member: member})
	c, _ := e.ClaimOf(guest.ID(phone))
	return Command{Type: "approve", Claim: c.ID}
}

func (e *evening) isDeclined(phone string) bool {
	c, _ := e.ClaimOf(guest.ID(phone))
	return c.Declined
}

func TestAnApprovedClaimMovesAPlaceEvenInMidGame(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.begin(Knockout)
	e.tapReady(e.Live[0])
	e.do("new phone", Command{Type: "join", Name: "Ada"})
	approve, rival := e.ask("new phone", 1), e.ask("a joker", 1)
	equal(t, "a second tap's claim", e.ask("new phone", 1).Claim, approve.Claim)
	equal(t, "her place before the host answers", e.who("Ada"), e.Member(1))
	e.refuses(refusal.NotAllowed, "new phone", approve)

	e.restart(time.Minute)
	e.do(host, approve)
	equal(t, "the new phone's place", e.who("new phone"), e.Member(1))
	equal(t, "the old phone's place", e.who("Ada"), nil)
	equal(t, "her game", e.Member(1).Match.Stage, Playing)
	equal(t, "names", e.names(), "Ada, Bo")
	equal(t, "the rival is declined", e.isDeclined("a joker"), true)
	e.refuses(refusal.Stale, host, rival)
	e.refuses(refusal.Stale, host, approve)
}

func TestAClaimThatHasEndedCannotBeApproved(t *testing.T) {
	for name, end := range map[string]func(*evening, Command){
		"declined":      func(e *evening, c Command) { c.On = off; e.do(host, c) },
		"withdrawn":     func(e *evening, _ Command) { e.do("phone", Command{Type: "claim", On: off}) },
		"changed":       func(e *evening, _ Command) { e.ask("phone", 2) },
		"joined afresh": func(e *evening, _ Command) { e.join("phone") },
		"lapsed":        func(e *evening, _ Command) { e.pass(ClaimLife) },
		"removed":       func(e *evening, _ Command) { e.do(host, Command{Type: "remove", Member: 1}) },
		"adjourned":     func(e *evening, _ Command) { e.do(host, Command{Type: "adjourn"}) },
	} {
		t.Run(name, func(t *testing.T) {
			e := newEvening(t, 1, "Ada", "Bo")
			approve := e.ask("phone", 1)
			equal(t, "a claim sets a timer", e.NextDeadline(e.now).IsZero(), true)
			before, claims := e.Clone(), e.Claims(e.now)
			end(e, approve)
			e.refuses(refusal.Stale, host, approve)
			equal(t, "her place", e.who("Ada"), e.Member(1))
			equal(t, "an earlier clone is untouched", reflect.DeepEqual(before.claims, claims), true)
		})
	}
}

func TestSomePlacesCannotBeClaimed(t *testing.T) {
	e := newEvening(t, 1, "Ada", "Bo")
	e.do(host, Command{Type: "bot", Level: 1})
	e.do(host, Command{Type: "remove", Member: 2})
	e.refuses(refusal.BadMessage, "phone", Command{Type: "claim"})
	e.refuses(refusal.BadMessage, host, Command{Type: "approve"})
	e.refuses(refusal.NotFound, "phone", Command{Type: "claim", Member: 3})
	e.refuses(refusal.NotFound, "phone", Command{Type: "claim", Member: 4})
	e.refuses(refusal.NotAllowed, "phone", Command{Type: "claim", Member: 2})
	e.refuses(refusal.NotAllowed, "Bo", Command{Type: "claim", Member: 1})

	e.do("Ada", Command{Type: "leave"})
	e.do("Ada", Command{Type: "claim", Member: 1})
	equal(t, "her own place needs no host", e.Member(1).Gone, false)
}

func TestClaimsAreBounded(t *testing.T) {
	e := newEvening(t, 1, numbered(maxClaims/maxClaimsOfAPlace+2)...)
	for i := range maxClaims {
		e.ask(fmt.Sprint("phone ", i), MemberID(1+i/maxClaimsOfAPlace))
		if i == maxClaimsOfAPlace {
			e.refuses(refusal.NotAllowed, "one more", Command{Type: "claim", Member: 1})
		}
	}
	last := MemberID(len(e.Members))
	e.refuses(refusal.NotAllowed, "one more", Command{Type: "claim", Member: last})
	e.ask("phone 0", last)
	e.pass(ClaimLife)
	e.ask("one more", 1)
	equal(t, "claims kept", len(e.claims), 1)
}
