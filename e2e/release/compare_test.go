package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/client"
)

// knownFields are the fields that the release ever sent, each by its path from
// the type of its message, such as "ended.winner", and the types themselves.
// Where the release left such a field out, that meant false, zero or empty.
type knownFields map[string]bool

func placeOf(place string, object map[string]any) string {
	if kind, typed := object["type"].(string); typed {
		return kind
	}
	return place
}

func (k knownFields) learn(place string, value any) {
	switch value := value.(type) {
	case map[string]any:
		place = placeOf(place, value)
		k[place] = true
		for name, field := range value {
			k[place+"."+name] = true
			k.learn(place+"."+name, field)
		}
	case []any:
		for _, item := range value {
			k.learn(place, item)
		}
	}
}

// compare lists how a value differs from the release's, apart from fields that the release never had.
func (k knownFields) compare(path, place string, now, then any) (differences []string) {
	differs := []string{fmt.Sprintf("%s is %s, and was %s", path, show(now), show(then))}
	switch then := then.(type) {
	case map[string]any:
		now, is := now.(map[string]any)
		if !is {
			return differs
		}
		place = placeOf(place, then)
		for _, name := range slices.Sorted(maps.Keys(then)) {
			if _, kept := now[name]; !kept {
				differences = append(differences, fmt.Sprintf("%s.%s is gone, and was %s", path, name, show(then[name])))
				continue
			}
			differences = append(differences, k.compare(path+"."+name, place+"."+name, now[name], then[name])...)
		}
		for name, value := range now {
			// The bodies of different routes have no type to tell their fields apart.
			if _, had := then[name]; !had && k[place+"."+name] && !strings.HasPrefix(place, ".") && !isEmpty(value) {
				differences = append(differences, fmt.Sprintf("%s.%s is %s, and was absent", path, name, show(value)))
			}
		}
	case []any:
		now, is := now.([]any)
		if !is || len(now) != len(then) {
			return differs
		}
		for i := range then {
			differences = append(differences, k.compare(fmt.Sprint(path, ".", i), place, now[i], then[i])...)
		}
	default:
		if show(now) != show(then) {
			return differs
		}
	}
	return differences
}

func isEmpty(value any) bool {
	return slices.Contains([]string{"null", "false", "0", `""`, "[]", "{}"}, show(value))
}

func show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

func TestTheComparisonAllowsOnlyAdditions(t *testing.T) {
	read := func(text string) (value any) {
		client.Check(t, json.Unmarshal([]byte(text), &value))
		return value
	}
	known := knownFields{}
	known.learn("", read(`{"type":"ended","winner":"e"}`))
	then := read(`{"type":"ended","score":[1,0],"clock":null}`)
	for now, want := range map[string]string{
		`{"type":"ended","score":[1,0],"clock":null,"rating":7}`:   "",
		`{"type":"ended","score":[1,0],"clock":null,"winner":""}`:  "",
		`{"type":"ended","score":[1,0],"clock":null,"winner":"r"}`: `.winner is "r", and was absent`,
		`{"type":"ended","score":[1,0]}`:                           ".clock is gone, and was null",
		`{"type":"ended","score":["1",0],"clock":null}`:            `.score.0 is "1", and was 1`,
		`{"type":"ended","score":[1,0,0],"clock":null}`:            ".score is [1,0,0], and was [1,0]",
	} {
		if got := strings.Join(known.compare("", "", read(now), then), "; "); got != want {
			t.Errorf("%s: got %q, want %q", now, got, want)
		}
	}
}
