package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/guest"
)

// hosted gives a browser the host's powers. Chat apps fetch the private link for a
// preview, each time as a new browser, so those who have acted are counted apart.
type hosted struct {
	Guest guest.ID `json:"guest"`
	Acted bool     `json:"acted,omitzero"`
}

func (e hosted) apply(l *Lobby, _ time.Time) {
	if !e.Acted {
		l.hosts = newest(append(l.hosts, e.Guest))
		return
	}
	l.hosts = slices.DeleteFunc(l.hosts, func(id guest.ID) bool { return id == e.Guest })
	l.activeHosts = newest(append(l.activeHosts, e.Guest))
}

// HostActs returns the changes that keep a person a host, once they do what no link preview does.
func (l *Lobby) HostActs(who guest.Person) (changes []Change) {
	for _, id := range l.hosts {
		if who.Has(id) {
			changes = append(changes, hosted{id, true})
		}
	}
	return changes
}

// IsHost reports whether a guest has the host's powers.
func (l *Lobby) IsHost(id guest.ID) bool {
	return id != "" && (slices.Contains(l.activeHosts, id) || slices.Contains(l.hosts, id))
}

// HostedBy reports whether any of a person's browsers has the host's powers.
func (l *Lobby) HostedBy(who guest.Person) bool {
	return slices.ContainsFunc(l.activeHosts, who.Has) || slices.ContainsFunc(l.hosts, who.Has)
}
