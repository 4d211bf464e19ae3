package party

import (
	"errors"
	"testing"
	"testing/synctest"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
)

// justJoined are people among whom a stranger has been joined to the host, who can still undo it.
type justJoined struct{ guest.Strangers }

func (justJoined) Of(id guest.ID) guest.Person {
	if other, joined := map[guest.ID]guest.ID{"host": "stranger", "stranger": "host"}[id]; joined {
		return guest.Person{Browser: id, Joined: []guest.ID{other}}
	}
	return guest.Alone(id)
}

func TestAJoinedBrowserTakesNothingOfAPartyBeyondAnUndo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 1)
		v.must(v.act("host", lobby.Command{Type: "join", Name: "Host"}))
		v.stop()
		v.people = justJoined{}
		v.start()
		v.must(v.act("another phone", lobby.Command{Type: "claim", Member: 2}))
		for _, c := range []lobby.Command{{Type: "key"}, {Type: "code", Member: 2}, {Type: "approve", Claim: 1}} {
			if err := v.act("stranger", c); !errors.Is(err, errBorrowedPowers) {
				t.Errorf("%s: %v", c.Type, err)
			}
			v.must(v.act("host", c))
		}
		v.must(v.act("stranger", lobby.Command{Type: "code", Member: 1}))
	})
}
