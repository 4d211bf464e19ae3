// Package patch says how one JSON value differs from another, in few bytes.
//
// It knows nothing of the fields that it compares. A patch to a list is written
// column by column, because one result does the same small thing to many rows
// of the standings: it moves them down by one, or adds one to a tie-break.
// docs/party-protocol.md has the format, and static/js/party/patch.js applies it.
package patch

import (
	"encoding/json"
	"fmt"
	"reflect"

	"siam/hub/internal/wire"
)

type (
	object = map[string]any
	list   = []any
)

// absent stands for a key that an object lacks.
type absent struct{}

// Between returns the patch that turns one JSON text into another, or nil if
// they hold the same value. Both must be valid.
func Between(before, after []byte) []byte {
	if p, differs := diff(decode(before), decode(after)); differs {
		return wire.Encode(p)
	}
	return nil
}

func decode(text []byte) (value any) {
	if err := json.Unmarshal(text, &value); err != nil {
		panic(fmt.Sprintf("patch: %v", err))
	}
	return value
}

func diff(before, after any) (p any, differs bool) {
	if reflect.DeepEqual(before, after) {
		return nil, false
	}
	isNew := before == absent{}
	switch after := after.(type) {
	case absent:
		return list{}, true
	case string, bool:
		return after, true
	case float64:
		// A sum that rounding would spoil is not sent as one.
		if from, ok := before.(float64); (ok || isNew) && from+(after-from) == after {
			return after - from, true
		}
	case object:
		if from, ok := before.(object); ok || isNew && len(after) > 0 {
			return diffObjects(from, after), true
		}
	case list:
		if from, ok := before.(list); ok {
			return diffLists(from, after), true
		}
	}
	return list{after}, true
}

func diffObjects(before, after object) object {
	patches := object{}
	for key := range before {
		if _, kept := after[key]; !kept {
			patches[key] = list{}
		}
	}
	for key, value := range after {
		from, had := before[key]
		if !had {
			from = absent{}
		}
		if p, differs := diff(from, value); differs {
			patches[key] = p
		}
	}
	return patches
}

// diffLists says where each item comes from, and how it has changed since.
// A new item is patched from its neighbour above, which it tends to resemble.
func diffLists(before, after list) object {
	places := make(map[any]int, len(before))
	for i, item := range before {
		places[identity(item, i)] = i
	}
	jumps, edits := make(list, len(after)), make(list, len(after))
	moved, edited := len(before) != len(after), false
	var source any = absent{}
	next := 0
	for i, item := range after {
		if place, known := places[identity(item, i)]; !known {
			jumps[i] = true
		} else {
			if place != next {
				jumps[i] = float64(place - next)
			}
			source, next = before[place], place+1
		}
		edits[i], _ = diff(source, item)
		source, moved, edited = item, moved || jumps[i] != nil, edited || edits[i] != nil
	}
	p := object{}
	if moved {
		p["from"] = column(jumps)
	}
	if edited {
		p["edit"] = columns(edits)
	}
	return p
}

// identity tells an item from the others of its list. A poor one only makes the patch longer.
func identity(item any, place int) any {
	switch item := item.(type) {
	case float64, string:
		return item
	case object:
		for _, key := range []string{"id", "member"} {
			if number, ok := item[key].(float64); ok {
				return number
			}
		}
	}
	return place
}
