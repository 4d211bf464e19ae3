package site

import (
	"net/netip"
	"net/url"
	"strings"

	"siam/hub/internal/lan"
	"siam/hub/internal/web/caller"
	"siam/hub/internal/web/request"
)

// lanParty is the party that `siam party` runs on this machine's own network.
type lanParty struct {
	id     string
	beacon *lan.Beacon
}

// HostParty makes a party the server's own: /p leads to it, its links follow
// the beacon, and its host may see and choose among this machine's addresses.
func (s *Site) HostParty(id string, beacon *lan.Beacon) { s.hosted.Store(&lanParty{id, beacon}) }

// HostedParty returns the id of the server's own party, or "".
func (s *Site) HostedParty() string {
	if hosted := s.hosted.Load(); hosted != nil {
		return hosted.id
	}
	return ""
}

// BeaconOf returns the beacon that a party's links follow, or nil.
func (s *Site) BeaconOf(id string) *lan.Beacon {
	if hosted := s.hosted.Load(); hosted != nil && hosted.id == id && s.PublicURL == nil {
		return hosted.beacon
	}
	return nil
}

// PartyOrigin returns the scheme and host at which guests reach the server's
// own party, or "" if none is known.
func (s *Site) PartyOrigin() string {
	if s.PublicURL != nil {
		return s.sharedOrigin(caller.Caller{})
	}
	if shared := s.hosted.Load().beacon.Signal().Shared.Addr; shared.IsValid() {
		return "http://" + netip.AddrPortFrom(shared, s.Addr.Port()).String()
	}
	return ""
}

func (s *Site) partyOriginFor(r *request.Request) string {
	if r.ID == s.HostedParty() {
		if origin := s.PartyOrigin(); origin != "" {
			return origin
		}
	}
	return s.sharedOrigin(r.Caller)
}

// PartyLink returns the link for another device that uses a rejoin "code" or a
// host's "key", or else the guests' link.
func (s *Site) PartyLink(r *request.Request, kind, secret string) string {
	lobby := s.partyOriginFor(r) + s.Base.Path("p", r.ID)
	switch kind {
	case "code":
		return lobby + "?rejoin=" + url.QueryEscape(secret)
	case "key":
		return lobby + "/host/" + url.PathEscape(secret)
	}
	return lobby
}

// Address is how guests get to a party.
type Address struct {
	URL   string `json:"url"`
	Short string `json:"short"` // the least that can be typed
	// The rest is for the server's own party, and Candidates for its host.
	LAN        bool        `json:"lan,omitzero"`
	Offline    bool        `json:"offline,omitzero"` // phones can reach no address
	Named      string      `json:"named,omitzero"`   // Short, by the name announced with mDNS
	Candidates []Candidate `json:"candidates,omitzero"`
}

// Candidate is an address of this machine that the host may choose to share.
type Candidate struct {
	Addr      netip.Addr `json:"addr"`
	Interface string     `json:"interface"`
	Kind      string     `json:"kind"`
	Shared    bool       `json:"shared,omitzero"`
}

// AddressFor returns how guests get to the party of a request.
func (s *Site) AddressFor(r *request.Request, isHost bool) Address {
	a := Address{URL: s.PartyLink(r, "", "")}
	a.Short = strings.TrimPrefix(strings.TrimPrefix(a.URL, "http://"), "https://")
	if r.ID == s.HostedParty() {
		a.Short = strings.TrimSuffix(a.Short, "/"+r.ID)
	}
	beacon := s.BeaconOf(r.ID)
	if beacon == nil {
		return a
	}
	signal := beacon.Signal()
	a.LAN, a.Offline = true, !signal.Shared.Addr.IsValid()
	if signal.Named {
		a.Named = strings.Replace(a.Short, signal.Shared.Addr.String(), lan.Name, 1)
	}
	for _, c := range signal.Candidates {
		if isHost {
			a.Candidates = append(a.Candidates, Candidate{c.Addr, c.Interface, c.Kind.String(), c == signal.Shared})
		}
	}
	return a
}
