// Package event is the stored form of the events of rooms and parties:
// {"kind","at","data"} in JSON, and at times "receipt". It does no I/O.
package event

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"
)

// Event is one entry of a journal: a change of type C, and when it happened.
type Event[C any] struct {
	At     time.Time
	Change C
	// Receipt is set on the first event of a request that has an id.
	Receipt Receipt
}

// Receipt is a digest of a request's id and of who sent it. Zero is none.
type Receipt uint64

// Stamp makes events of changes that happen together.
func Stamp[C any](at time.Time, changes []C) []Event[C] {
	events := make([]Event[C], len(changes))
	for i, change := range changes {
		events[i] = Event[C]{At: at, Change: change}
	}
	return events
}

// Codec encodes and decodes the changes that are registered with it.
type Codec[C any] struct {
	types map[string]reflect.Type
	kinds map[reflect.Type]string
}

// NewCodec registers a zero value of each change under its kind. The kinds and
// the JSON of the changes are a stored format: add to them, and never alter them.
func NewCodec[C any](changes map[string]C) *Codec[C] {
	c := &Codec[C]{types: map[string]reflect.Type{}, kinds: map[reflect.Type]string{}}
	for kind, change := range changes {
		c.types[kind], c.kinds[reflect.TypeOf(change)] = reflect.TypeOf(change), kind
	}
	return c
}

// Kinds lists the registered kinds in alphabetical order.
func (c *Codec[C]) Kinds() []string { return slices.Sorted(maps.Keys(c.types)) }

// KindOf returns a change's kind, or "" if it is not registered.
func (c *Codec[C]) KindOf(change C) string { return c.kinds[reflect.TypeOf(change)] }

type stored[Data any] struct {
	Kind    string  `json:"kind"`
	AtMs    int64   `json:"at"`
	Data    Data    `json:"data"`
	Receipt Receipt `json:"receipt,omitzero,string"`
}

// Encode returns an event as the journal keeps it.
func (c *Codec[C]) Encode(e Event[C]) ([]byte, error) {
	kind := c.KindOf(e.Change)
	if kind == "" {
		return nil, fmt.Errorf("the change %T has no kind in the journal", e.Change)
	}
	return Marshal(stored[C]{kind, e.At.UnixMilli(), e.Change, e.Receipt})
}

// Marshal returns JSON for storing. json.Marshal would write each <, > and & in six bytes.
func Marshal(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(data.Bytes(), []byte("\n")), err
}

// Decode reads what Encode wrote.
func (c *Codec[C]) Decode(data []byte) (Event[C], error) {
	var s stored[json.RawMessage]
	if err := json.Unmarshal(data, &s); err != nil {
		return Event[C]{}, fmt.Errorf("an event is damaged: %w", err)
	}
	changeType, known := c.types[s.Kind]
	if !known {
		return Event[C]{}, fmt.Errorf("the event %q comes from a newer version of Siam", s.Kind)
	}
	change := reflect.New(changeType)
	if err := json.Unmarshal(s.Data, change.Interface()); err != nil {
		return Event[C]{}, fmt.Errorf("the event %q is damaged: %w", s.Kind, err)
	}
	return Event[C]{time.UnixMilli(s.AtMs), change.Elem().Interface().(C), s.Receipt}, nil
}

// Replay hands each event of a journal to apply, oldest first.
func (c *Codec[C]) Replay(journal [][]byte, apply func(Event[C])) error {
	for i, data := range journal {
		e, err := c.Decode(data)
		if err != nil {
			return fmt.Errorf("event %d: %w", i+1, err)
		}
		apply(e)
	}
	return nil
}
