package lobby

import (
	"time"

	"siam/hub/internal/stream/event"
)

// Event is one entry of a party's journal.
type Event = event.Event[Change]

// Change is what an event does to a lobby.
type Change interface {
	apply(l *Lobby, at time.Time)
}

// Apply follows one event.
func (l *Lobby) Apply(e Event) {
	l.Version++
	l.Changed = e.At
	e.Change.apply(l, e.At)
}

// Codec names each change in the journal.
var Codec = event.NewCodec(map[string]Change{
	"opened": opened{}, "hosted": hosted{}, "keyed": keyed{}, "configured": configured{}, "closed": closed{},
	"joined": joined{}, "returned": returned{}, "left": left{}, "renamed": renamed{}, "muted": muted{},
	"rested": rested{}, "codeIssued": codeIssued{}, "rejoined": rejoined{},
	"sought": sought{}, "challenged": challenged{}, "withdrawn": withdrawn{},
	"paired": paired{}, "readied": readied{}, "started": started{}, "ended": ended{}, "cancelled": cancelled{},
	"awarded": awarded{}, "struck": struck{}, "notified": notified{},
	"began": began{}, "entered": entered{}, "roundBegan": roundBegan{}, "held": held{}, "resumed": resumed{},
	"finished": finished{}, "reopened": reopened{}, "cleared": cleared{}, "pinned": pinned{},
	"claimed": claimed{}, "claimWithdrawn": claimWithdrawn{}, "claimDeclined": claimDeclined{},
	"adjourned": adjourned{}, "unclosed": unclosed{}, "seasonBegan": seasonBegan{}, "seasonNamed": seasonNamed{}, "credited": credited{},
})
