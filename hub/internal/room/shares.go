package room

import (
	"time"

	"siam/hub/internal/room/table"
	"siam/hub/internal/share"
)

// writing paces the requests that add to a room's journal without bringing a game nearer its end.
var writing = share.Rule{
	Guest:   share.Pace{Every: time.Second / 2, Burst: 100},
	Address: share.Pace{Every: time.Second / 5, Burst: 600},
}

// withinShare carries out a request, and counts it against its sender if it was stored.
func (r *room) withinShare(l *Listener, request Request) error {
	if !r.config.Paced || request.action == nil && request.Pace == Unpaced || table.Advances(request.action) ||
		r.stream.CarriedOut(l.Guest, request.ticket) {
		return r.carryOut(l, request)
	}
	seated, now := r.table.Seated(l.Guest), r.config.Clock.Now()
	// A crowd's chat has its own limit for each address, which is far higher.
	caller := share.Caller{Guest: l.Guest, Addr: l.Addr, Known: seated || request.Pace == ChatPace}
	if !r.shares.Allows(caller, now) {
		return share.ErrSpent
	}
	if !seated && !l.viewer.Maker {
		if err := r.table.CheckSpectator(request.action); err != nil {
			return err
		}
	}
	before := r.table.V
	err := r.carryOut(l, request)
	if r.table.V != before {
		r.shares.Spend(writing, caller, now)
	}
	return err
}
