package party

import (
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
)

// claimsField is the part of "you" that tells of claims to a place.
type claimsField struct {
	Claim  claimField   `json:"claim,omitzero"`  // the viewer's own
	Claims []claimField `json:"claims,omitzero"` // for a host, all that wait
}

type claimField struct {
	ID       int            `json:"id"`
	Member   lobby.MemberID `json:"member"`
	Holds    lobby.MemberID `json:"holds,omitzero"` // the place that the guest would give up
	Expires  int64          `json:"expires"`
	Declined bool           `json:"declined,omitzero"`
}

func claimsOf(state *lobby.Lobby, who guest.ID, isHost bool, now time.Time) (field claimsField) {
	fieldOf := func(c lobby.Claim) claimField {
		line := claimField{ID: c.ID, Member: c.Member, Expires: millis(c.Expires), Declined: c.Declined}
		if held := state.MemberOf(c.Guest); held != nil && !held.Gone {
			line.Holds = held.ID
		}
		return line
	}
	if c, has := state.ClaimOf(who); has {
		field.Claim = fieldOf(c)
	}
	if isHost {
		for _, c := range state.Claims(now) {
			field.Claims = append(field.Claims, fieldOf(c))
		}
	}
	return field
}
