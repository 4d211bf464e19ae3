package lobby

import (
	"net/netip"
	"slices"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// The limits of claims. A whole club may arrive at once.
const (
	ClaimLife         = 30 * time.Minute
	maxClaims         = MaxMembers
	maxClaimsOfAPlace = 3
)

// Claim is a guest's request for a member's place, which a host approves or
// declines. It lapses with no event, so it keeps no party awake.
type Claim struct {
	ID       int // from 1. The guest and the host both see it, which tells two claims of one place apart
	Guest    guest.ID
	Member   MemberID
	Expires  time.Time
	Declined bool
}

// Claims returns the claims that wait for a host, oldest first.
func (l *Lobby) Claims(now time.Time) []Claim {
	return slices.DeleteFunc(slices.Clone(l.claims), func(c Claim) bool { return c.Declined || !now.Before(c.Expires) })
}

// ClaimOf returns a guest's claim, even one that is declined or has lapsed.
func (l *Lobby) ClaimOf(id guest.ID) (Claim, bool) {
	return findClaim(l.claims, func(c Claim) bool { return c.Guest == id })
}

// OpenClaim returns the claim with an ID, if it waits for a host.
func (l *Lobby) OpenClaim(id int, now time.Time) (Claim, bool) {
	return findClaim(l.Claims(now), func(c Claim) bool { return c.ID == id })
}

func findClaim(claims []Claim, is func(Claim) bool) (Claim, bool) {
	if i := slices.IndexFunc(claims, is); i >= 0 {
		return claims[i], true
	}
	return Claim{}, false
}

func (l *Lobby) claim(r request) ([]Change, error) {
	if !r.on() {
		_, has := l.ClaimOf(r.guest)
		return changeTo(has, false, claimWithdrawn{r.guest}), nil
	}
	m, err := l.placeNamed(r)
	if err != nil {
		return nil, err
	}
	held := l.MemberOf(r.guest)
	switch {
	case held != nil && held.Removed:
		return nil, notAllowed("removed")
	case m.Removed:
		return nil, refusal.NotAllowed.Saying("club.errRemoved", "name", m.Name)
	case held == m && !m.Gone:
		return nil, nil
	case held == m:
		return l.givePlace(m, r.guest, r.Moment)
	}
	var others, rivals []Claim
	for _, c := range l.Claims(r.Now) {
		switch {
		case c.Guest == r.guest && c.Member == m.ID:
			return nil, nil
		case c.Guest == r.guest:
			continue
		case c.Member == m.ID:
			rivals = append(rivals, c)
		}
		others = append(others, c)
	}
	var changes []Change
	switch {
	case len(rivals) >= maxClaimsOfAPlace:
		if changes = displace(rivals, r); changes == nil {
			return nil, refusal.NotAllowed.Saying("club.errRivals", "name", m.Name, "max", maxClaimsOfAPlace)
		}
	case len(others) >= maxClaims:
		if changes = displace(others, r); changes == nil {
			return nil, refusal.NotAllowed.Saying("club.errManyClaims", "max", maxClaims)
		}
	}
	return append(changes, claimed{r.guest, m.ID, r.Now.Add(ClaimLife)}), nil
}

// displace withdraws the newest claim of the address that has the most, if it
// has two more than the caller's. One address then cannot keep the others out.
func displace(claims []Claim, r request) []Change {
	counts := map[netip.Addr]int{}
	var most Claim
	for _, c := range claims {
		from := r.Origins[c.Guest]
		if counts[from]++; most.ID == 0 || counts[from] >= counts[r.Origins[most.Guest]] {
			most = c
		}
	}
	return changeTo(counts[r.Origins[most.Guest]] > counts[r.Origins[r.guest]]+1, false, claimWithdrawn{most.Guest})
}

// approve answers a claim: with the place, or with "on":false a refusal.
func (l *Lobby) approve(r request) ([]Change, error) {
	if r.Claim == 0 {
		return nil, missing("claim")
	}
	c, open := l.OpenClaim(r.Claim, r.Now)
	switch {
	case !open:
		return nil, refusal.Stale.Saying("club.errNoClaim")
	case !r.on():
		return []Change{claimDeclined{c.ID}}, nil
	}
	return l.givePlace(l.Member(c.Member), c.Guest, r.Moment)
}

// claimed takes the place of the guest's earlier claim, and sweeps away those that have lapsed.
type claimed struct {
	Guest   guest.ID  `json:"guest"`
	Member  MemberID  `json:"member"`
	Expires time.Time `json:"expires"`
}

func (e claimed) apply(l *Lobby, at time.Time) {
	l.dropClaims(func(c Claim) bool { return c.Guest == e.Guest || !at.Before(c.Expires) })
	l.claimsMade++
	l.claims = append(l.claims, Claim{ID: l.claimsMade, Guest: e.Guest, Member: e.Member, Expires: e.Expires})
}

type claimWithdrawn struct {
	Guest guest.ID `json:"guest"`
}

func (e claimWithdrawn) apply(l *Lobby, _ time.Time) { l.dropClaimOf(e.Guest) }

type claimDeclined struct {
	Claim int `json:"claim"`
}

func (e claimDeclined) apply(l *Lobby, _ time.Time) {
	l.declineClaims(func(c Claim) bool { return c.ID == e.Claim })
}

// dropClaims and declineClaims write to a copy, which the lobby's clones do not share.
func (l *Lobby) dropClaims(drops func(Claim) bool) {
	l.claims = slices.DeleteFunc(slices.Clone(l.claims), drops)
}

func (l *Lobby) declineClaims(declines func(Claim) bool) {
	l.claims = slices.Clone(l.claims)
	for i, c := range l.claims {
		l.claims[i].Declined = c.Declined || declines(c)
	}
}

func (l *Lobby) dropClaimOf(id guest.ID) { l.dropClaims(func(c Claim) bool { return c.Guest == id }) }
