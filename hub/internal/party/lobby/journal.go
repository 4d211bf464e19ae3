package lobby

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"siam/hub/internal/wire"
)

// Event is one change to a party. Its JSON is a stored format: a field may be
// added, and none may change its name or meaning.
type Event interface {
	apply(l *Lobby, at time.Time)
}

// kinds names each event in the journal.
var kinds = map[string]Event{
	"opened": opened{}, "hosted": hosted{}, "keyed": keyed{}, "configured": configured{}, "closed": closed{},
	"joined": joined{}, "returned": returned{}, "left": left{}, "renamed": renamed{}, "muted": muted{},
	"rested": rested{}, "codeIssued": codeIssued{}, "rejoined": rejoined{},
	"sought": sought{}, "challenged": challenged{}, "withdrawn": withdrawn{},
	"paired": paired{}, "readied": readied{}, "started": started{}, "ended": ended{}, "cancelled": cancelled{},
	"awarded": awarded{},
	"began":   began{}, "entered": entered{}, "roundBegan": roundBegan{}, "held": held{}, "resumed": resumed{},
	"finished": finished{}, "reopened": reopened{}, "cleared": cleared{},
}

var kindOf = func() map[reflect.Type]string {
	names := make(map[reflect.Type]string, len(kinds))
	for name, event := range kinds {
		names[reflect.TypeOf(event)] = name
	}
	return names
}()

type entry[Data any] struct {
	Kind string `json:"kind"`
	At   int64  `json:"at"` // Unix milliseconds
	Data Data   `json:"data"`
}

// Encode returns an event as the journal holds it.
func Encode(e Event, at time.Time) []byte {
	return wire.Encode(entry[Event]{kindOf[reflect.TypeOf(e)], at.UnixMilli(), e})
}

// Apply makes the change that one journal entry describes. A running party
// applies the very bytes that it stored, so there is one path to any state.
func (l *Lobby) Apply(stored []byte) error {
	var e entry[json.RawMessage]
	if err := json.Unmarshal(stored, &e); err != nil {
		return fmt.Errorf("event %d of party %s: %w", l.Version+1, l.ID, err)
	}
	kind, known := kinds[e.Kind]
	if !known {
		return fmt.Errorf("event %d of party %s is of the unknown kind %q", l.Version+1, l.ID, e.Kind)
	}
	event := reflect.New(reflect.TypeOf(kind)).Interface().(Event)
	if err := json.Unmarshal(e.Data, event); err != nil {
		return fmt.Errorf("event %d of party %s: %w", l.Version+1, l.ID, err)
	}
	l.Version++
	l.Changed = time.UnixMilli(e.At)
	event.apply(l, l.Changed)
	return nil
}
