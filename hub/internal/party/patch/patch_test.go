package patch

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"siam/hub/internal/party/patch/patchtest"
	"siam/hub/internal/wire"
)

var update = flag.Bool("update", false, "rewrite the patches that the scripts are tested on")

// roundTrip returns the patch between two texts, which must lead from one to the other.
func roundTrip(t *testing.T, before, after []byte) []byte {
	t.Helper()
	p, got := Between(before, after), decode(before)
	if p != nil {
		got = patchtest.Apply(got, decode(p))
	}
	if !reflect.DeepEqual(got, decode(after)) {
		t.Fatalf("%s\npatched by %s\nis %s\nand not %s", before, p, wire.Encode(got), after)
	}
	return p
}

var examples = [][3]string{
	{`{"a":1}`, `{"a":1}`, ``},
	{`{"a":1,"b":"x","c":true}`, `{"a":3.5,"b":"y","d":null}`, `{"a":2.5,"b":"y","c":[],"d":[null]}`},
	{`null`, `{"a":[1]}`, `[{"a":[1]}]`},
	{`1e20`, `0.1`, `[0.1]`},
	{`[1,2,3,4]`, `[2,3,4,1]`, `{"from":["a-2b",1,-4]}`},
	{`[1,2]`, `[]`, `{"from":[""]}`},
	{`[{"id":1},{"id":2},{"id":3}]`, `[{"id":1,"free":true},{"id":2,"free":true},{"id":3}]`, `{"edit":{"free":["a2-",true]}}`},
	{`[{"id":7,"stage":"over"}]`, `[{"id":7,"stage":"over"},{"id":8,"stage":"over"}]`, `{"edit":{"id":["-a",1]},"from":["-a",true]}`},
}

func TestTheFormOfAPatch(t *testing.T) {
	for _, c := range examples {
		if got := roundTrip(t, []byte(c[0]), []byte(c[1])); string(got) != c[2] {
			t.Errorf("from %s to %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

var keys = []string{"id", "member", "from", "edit", "x"}

func randomValue(random *rand.Rand, depth int) any {
	switch kind := random.IntN(5 + 4*min(depth, 1)); {
	case kind < 2:
		return float64(random.IntN(60)) / 2
	case kind < 5:
		return list{nil, true, false, "", "a", 0.1, 1e20, 0.0}[random.IntN(8)]
	case kind < 7:
		fields := object{}
		for range random.IntN(4) {
			fields[keys[random.IntN(len(keys))]] = randomValue(random, depth-1)
		}
		return fields
	}
	items := list{}
	for range random.IntN(5) {
		items = append(items, randomValue(random, depth-1))
	}
	return items
}

// mutate returns a value that is much like another.
func mutate(random *rand.Rand, value any) any {
	if random.IntN(8) == 0 {
		return randomValue(random, 2)
	}
	switch value := value.(type) {
	case object:
		fields := object{}
		for _, key := range keys {
			if field, has := value[key]; has != (random.IntN(8) == 0) {
				fields[key] = mutate(random, field)
			}
		}
		return fields
	case list:
		items := list{}
		for _, item := range value {
			for range []int{0, 1, 1, 1, 1, 2}[random.IntN(6)] {
				items = slices.Insert(items, max(random.IntN(len(items)+1), len(items)*random.IntN(2)), mutate(random, item))
			}
		}
		return items
	}
	return value
}

func randomPair(seed uint64) (before, after []byte) {
	random := rand.New(rand.NewPCG(seed, 0))
	value := list{randomValue(random, 3), randomValue(random, 3)}
	if seed%20 == 0 { // more values in a column than there are letters, small or large
		var lists [2]list
		for i := range 2 * 60 {
			lists[i%2] = append(lists[i%2], object{"id": i / 2, "x": random.IntN(600 + int(seed%40)*100)})
		}
		random.Shuffle(40, reflect.Swapper(lists[1]))
		return wire.Encode(lists[0]), wire.Encode(lists[1])
	}
	return wire.Encode(value), wire.Encode(mutate(random, value))
}

func TestAPatchLeadsFromAnyValueToAnyOther(t *testing.T) {
	for seed := range uint64(3000) {
		before, after := randomPair(seed)
		roundTrip(t, before, after)
	}
}

// The scripts' own test applies each line's patch. Rewrite them with -update.
func TestTheScriptsAreTestedOnTodaysPatches(t *testing.T) {
	const path = "../../../../static/test/patches.jsonl"
	var lines []byte
	for seed := range uint64(80) {
		before, after := randomPair(seed)
		if p := roundTrip(t, before, after); p != nil {
			lines = fmt.Appendf(lines, "[%s,%s,%s]\n", before, p, after)
		}
	}
	if *update {
		if err := os.WriteFile(path, lines, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if kept, err := os.ReadFile(path); err != nil || !bytes.Equal(kept, lines) {
		t.Errorf("%s is out of date (%v)", path, err)
	}
}

func FuzzBetween(f *testing.F) {
	for _, c := range examples {
		f.Add([]byte(c[0]), []byte(c[1]))
	}
	f.Fuzz(func(t *testing.T, before, after []byte) {
		if json.Unmarshal(before, new(any)) == nil && json.Unmarshal(after, new(any)) == nil {
			roundTrip(t, before, after)
		}
	})
}
