package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"siam/hub/internal/lan"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// lanParty is the party that `siam party` runs on this machine's own network.
type lanParty struct {
	id     string
	beacon *lan.Beacon
}

// HostParty makes a party the server's own: /p leads to it, its links follow
// the beacon, and its host may see and choose among this machine's addresses.
func (s *Server) HostParty(id string, beacon *lan.Beacon) { s.hosted.Store(&lanParty{id, beacon}) }

// hostedParty returns the id of the server's own party, or "".
func (s *Server) hostedParty() string {
	if hosted := s.hosted.Load(); hosted != nil {
		return hosted.id
	}
	return ""
}

// beaconOf returns the beacon that a party's links follow, or nil.
func (s *Server) beaconOf(id string) *lan.Beacon {
	if hosted := s.hosted.Load(); hosted != nil && hosted.id == id && s.PublicURL == nil {
		return hosted.beacon
	}
	return nil
}

// PartyOrigin returns the scheme and host at which guests reach the server's
// own party, or "" if none is known.
func (s *Server) PartyOrigin() string {
	if s.PublicURL != nil {
		return s.sharedOrigin(Caller{})
	}
	if shared := s.hosted.Load().beacon.Signal().Shared.Addr; shared.IsValid() {
		return "http://" + netip.AddrPortFrom(shared, s.Addr.Port()).String()
	}
	return ""
}

func (s *Server) partyOriginFor(r *request) string {
	if r.id == s.hostedParty() {
		if origin := s.PartyOrigin(); origin != "" {
			return origin
		}
	}
	return s.sharedOrigin(r.caller)
}

// partyLink returns the link for another device that uses a rejoin "code" or a
// host's "key", or else the guests' link.
func (s *Server) partyLink(r *request, kind, secret string) string {
	lobby := s.partyOriginFor(r) + s.Base.Path("p", r.id)
	switch kind {
	case "code":
		return lobby + "?rejoin=" + url.QueryEscape(secret)
	case "key":
		return lobby + "/host/" + url.PathEscape(secret)
	}
	return lobby
}

// longestSecret bounds what a request may have drawn in a QR code.
const longestSecret = 64

func (s *Server) partyQR(w http.ResponseWriter, r *request) error {
	secret := r.URL.Query().Get("secret")
	if len(secret) > longestSecret {
		return refusal.BadMessage.New("malformed", "field", "secret")
	}
	code, err := lan.NewQR(s.partyLink(r, r.URL.Query().Get("kind"), secret))
	if err != nil {
		return refusal.BadMessage.Because(err)
	}
	w.Header().Set("Cache-Control", "no-store")
	send(w, r, http.StatusOK, "image/svg+xml", []byte(code.SVG()))
	return nil
}

// address is how guests get to a party.
type address struct {
	URL   string `json:"url"`
	Short string `json:"short"` // the least that can be typed
	// The rest is for the server's own party, and Candidates for its host.
	LAN        bool        `json:"lan,omitzero"`
	Offline    bool        `json:"offline,omitzero"` // phones can reach no address
	Named      string      `json:"named,omitzero"`   // Short, by the name announced with mDNS
	Candidates []candidate `json:"candidates,omitzero"`
}

type candidate struct {
	Addr      netip.Addr `json:"addr"`
	Interface string     `json:"interface"`
	Kind      string     `json:"kind"`
	Shared    bool       `json:"shared,omitzero"`
}

func (s *Server) addressFor(r *request, isHost bool) address {
	a := address{URL: s.partyLink(r, "", "")}
	a.Short = strings.TrimPrefix(strings.TrimPrefix(a.URL, "http://"), "https://")
	if r.id == s.hostedParty() {
		a.Short = strings.TrimSuffix(a.Short, "/"+r.id)
	}
	beacon := s.beaconOf(r.id)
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
			a.Candidates = append(a.Candidates, candidate{c.Addr, c.Interface, c.Kind.String(), c == signal.Shared})
		}
	}
	return a
}

func (s *Server) partyAddress(w http.ResponseWriter, r *request) error {
	isHost, err := s.Parties.IsHost(r.Context(), r.id, r.guest)
	if err != nil {
		return err
	}
	sendJSON(w, r, http.StatusOK, s.addressFor(r, isHost))
	return nil
}

func (s *Server) chooseAddress(w http.ResponseWriter, r *request) error {
	if isHost, err := s.Parties.IsHost(r.Context(), r.id, r.guest); err != nil {
		return err
	} else if !isHost {
		return errHostOnly
	}
	var asked struct {
		Addr string `json:"addr"`
	}
	body, err := r.body()
	if err == nil {
		err = wire.Decode(body, &asked)
	}
	if err != nil {
		return err
	}
	addr, _ := netip.ParseAddr(asked.Addr) // one that is malformed is no candidate
	if beacon := s.beaconOf(r.id); beacon == nil || !beacon.Choose(addr) {
		return refusal.NotFound.Saying("partyrefusal.noAddress")
	}
	sendJSON(w, r, http.StatusOK, s.addressFor(r, true))
	return nil
}

var errHostOnly = refusal.NotAllowed.Saying("partyrefusal.hostOnly")
