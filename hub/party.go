package hub

import (
	"context"
	"errors"
	"fmt"

	"siam/hub/internal/lan"
	"siam/hub/internal/party"
)

// HostParty makes a party the Hub's own, for the phones on this machine's
// network: /p leads to it, and its links hold an address that they can reach.
// It needs Config.Addr.
//
// It resumes the party whose id is resume. If that is empty, closed or deleted,
// it opens a new one, whose title may be empty. Guests join at /p/ID, and the
// host's private link is /p/ID/host/KEY.
func (h *Hub) HostParty(ctx context.Context, resume, title string) (id, key string, err error) {
	if !h.config.Addr.IsValid() {
		return "", "", errors.New("a party needs the address at which the Hub is served")
	}
	if id, key, err = h.resumeOrOpen(ctx, resume, title); err != nil {
		return "", "", err
	}
	beacon := lan.NewBeacon(h.config.Addr.Addr())
	h.site.HostParty(id, beacon)
	h.beacon.Store(beacon)
	return id, key, nil
}

// ReopenParty undoes the closing of a party, so that HostParty resumes it. It
// leaves an open party as it is, and fails if there is no such party.
func (h *Hub) ReopenParty(ctx context.Context, id string) error { return h.parties.Reopen(ctx, id) }

func (h *Hub) resumeOrOpen(ctx context.Context, resume, title string) (id, key string, err error) {
	if resume != "" {
		key, err := h.parties.Resume(ctx, resume)
		if err == nil {
			return resume, key, nil
		}
		if !errors.Is(err, party.ErrClosed) && !errors.Is(err, party.ErrNoParty) {
			return "", "", fmt.Errorf("cannot resume the party %s (-new starts over): %w", resume, err)
		}
	}
	return h.parties.Open(ctx, title, "")
}

// PartyOrigin returns the scheme and host at which guests reach the party of
// HostParty, such as "http://192.168.1.5:8080". It is "" if there is no such
// party, or if phones can reach no address of this machine.
func (h *Hub) PartyOrigin() string {
	if h.beacon.Load() == nil {
		return ""
	}
	return h.site.PartyOrigin()
}

// FollowNetwork keeps the links of HostParty's party right while the machine
// moves between networks, until ctx ends. It calls moved after each change of
// address. Unless announced is nil, it also announces siam.local by mDNS on each
// network, and calls announced with the outcome. Without a party it returns at once.
func (h *Hub) FollowNetwork(ctx context.Context, moved func(), announced func(error)) {
	if moved == nil {
		moved = func() {}
	}
	if beacon := h.beacon.Load(); beacon != nil {
		beacon.Follow(ctx, moved, announced)
	}
}
