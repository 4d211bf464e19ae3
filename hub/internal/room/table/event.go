package table

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"
)

// Event is one entry of a room's journal.
type Event struct {
	At     time.Time
	Change Change
}

// Change is what an event does to a table.
type Change interface {
	apply(t *Table, at time.Time)
}

// Apply follows one event.
func (t *Table) Apply(event Event) {
	t.V++
	event.Change.apply(t, event.At)
	t.touched = event.At
}

// kinds names each change in the journal. These names and the JSON of the
// changes are a stored format: add to them, and never alter what is there.
var kinds = map[string]Change{
	"opened":      Opened{},
	"listed":      Listed{},
	"seated":      Seated{},
	"stood":       Stood{},
	"renamed":     Renamed{},
	"carryIssued": CarryIssued{},
	"carried":     Carried{},
	"moved":       Moved{},
	"ended":       Ended{},
	"newGame":     NewGame{},
	"clockReset":  ClockReset{},
	"offered":     Offered{},
	"declined":    Declined{},
	"takenBack":   TakenBack{},
	"paused":      Paused{},
	"resumed":     Resumed{},
	"said":        Said{},
	"muted":       Muted{},
}

var kindOf = func() map[reflect.Type]string {
	names := make(map[reflect.Type]string, len(kinds))
	for name, change := range kinds {
		names[reflect.TypeOf(change)] = name
	}
	return names
}()

type storedEvent[Data any] struct {
	Kind string `json:"kind"`
	AtMs int64  `json:"at"`
	Data Data   `json:"data"`
}

// Encode returns the event as the journal keeps it.
func (e Event) Encode() ([]byte, error) {
	kind, known := kindOf[reflect.TypeOf(e.Change)]
	if !known {
		return nil, fmt.Errorf("the change %T has no name in the journal", e.Change)
	}
	return json.Marshal(storedEvent[Change]{kind, e.At.UnixMilli(), e.Change})
}

// DecodeEvent reads what Encode wrote.
func DecodeEvent(data []byte) (Event, error) {
	var stored storedEvent[json.RawMessage]
	if err := json.Unmarshal(data, &stored); err != nil {
		return Event{}, fmt.Errorf("an event is damaged: %w", err)
	}
	blank, known := kinds[stored.Kind]
	if !known {
		return Event{}, fmt.Errorf("the event %q comes from a newer version of Siam", stored.Kind)
	}
	change := reflect.New(reflect.TypeOf(blank))
	if err := json.Unmarshal(stored.Data, change.Interface()); err != nil {
		return Event{}, fmt.Errorf("the event %q is damaged: %w", stored.Kind, err)
	}
	return Event{At: time.UnixMilli(stored.AtMs), Change: change.Elem().Interface().(Change)}, nil
}

// Replay returns the table that a journal leads to.
func Replay(id string, journal [][]byte) (Table, error) {
	t := Table{ID: id}
	for v, data := range journal {
		event, err := DecodeEvent(data)
		if err != nil {
			return Table{}, fmt.Errorf("room %s, version %d: %w", id, v, err)
		}
		t.Apply(event)
	}
	return t, nil
}
