// Package patchtest applies patches as a client does, for tests of what sends them.
package patchtest

import (
	"maps"
	"regexp"
	"strconv"
)

type (
	object = map[string]any
	list   = []any
)

// Apply returns what a decoded patch makes of a decoded value, which it leaves as it is.
func Apply(value, patch any) any {
	switch patch := patch.(type) {
	case nil:
		return value
	case float64:
		from, _ := value.(float64)
		return from + patch
	case list:
		return patch[0]
	case object:
		if items, ok := value.(list); ok {
			return applyToList(items, patch)
		}
		before, _ := value.(object)
		after := object{}
		maps.Copy(after, before)
		for key, p := range patch {
			if removal, ok := p.(list); ok && len(removal) == 0 {
				delete(after, key)
			} else {
				after[key] = Apply(before[key], p)
			}
		}
		return after
	}
	return patch
}

func applyToList(before list, patch object) list {
	jumps := make(list, len(before))
	if from, moved := patch["from"]; moved {
		jumps = unpack(from)
	}
	after, edits := make(list, len(jumps)), unpack(patch["edit"])
	var item any
	next := 0
	for i, jump := range jumps {
		if jump != true {
			by, _ := jump.(float64)
			item, next = before[next+int(by)], next+int(by)+1
		}
		if edits != nil {
			item = Apply(item, edits[i])
		}
		after[i] = item
	}
	return after
}

var run = regexp.MustCompile(`(\D)(\d*)`)

func unpack(packed any) (values list) {
	switch packed := packed.(type) {
	case string:
		values = make(list, len(packed)/2)
		for i := range values {
			if n, err := strconv.ParseInt(packed[2*i:2*i+2], 36, 0); err == nil {
				values[i] = float64(n - 648)
			}
		}
	case list:
		rest := 26
		for _, match := range run.FindAllStringSubmatch(packed[0].(string), -1) {
			count, _ := strconv.Atoi(match[2])
			for range max(1, count) {
				switch sign := match[1][0]; sign {
				case '-':
					values = append(values, nil)
				case '*':
					rest++
					values = append(values, packed[rest])
				default:
					values = append(values, packed[1+sign-'a'])
				}
			}
		}
	case object:
		for key, column := range packed {
			fields := unpack(column)
			if values == nil {
				values = make(list, len(fields))
			}
			for i, field := range fields {
				if field != nil && values[i] == nil {
					values[i] = object{key: field}
				} else if field != nil {
					values[i].(object)[key] = field
				}
			}
		}
	}
	return values
}
