package hub

import (
	"siam/hub/internal/guest"
	"siam/hub/internal/push"
)

func (c Config) pushHosts() (push.Hosts, error) {
	if c.PushHosts == nil {
		return push.ReadHosts(push.DefaultHosts)
	}
	return push.ReadHosts(c.PushHosts)
}

// browsersOf lists the browsers that hear of a guest's games.
func (h *Hub) browsersOf(id guest.ID) (browsers []string) {
	for _, active := range h.people.Active(id) {
		browsers = append(browsers, string(active))
	}
	return browsers
}
