//go:build linux

package main

import (
	"math"
	"strings"
	"testing"
	"time"
)

// The figures mean nothing at this size. What counts is that every scenario still plays and loses nothing.
func TestEveryScenarioRunsInMiniature(t *testing.T) {
	b := &bench{rounds: 1, scale: 0.002, soakTime: time.Second, progress: t.Output()}
	for name := range scenarios {
		before := len(b.rows)
		if err := b.run([]string{name}); err != nil || len(b.rows) == before {
			t.Errorf("%s gave %d rows, and %v", name, len(b.rows)-before, err)
		}
	}
}

func TestAMissIsShownAsOne(t *testing.T) {
	b := &bench{}
	b.compare("slow", "ms", samples{3, 5}, samples{1, 1}, 2)
	b.compare("quick", "ms", samples{2}, samples{1}, 2)
	b.compare("unmeasured", "ms", samples{math.NaN()}, samples{1}, 2)
	var out strings.Builder
	b.print(&out)
	for _, want := range []string{"| slow | 4 ms (3–5) | 1 ms (1–1) | 4.00× | ≤ 2×: **missed** |", "2.00× | ≤ 2×: met", "NaN× | ≤ 2×: **missed**"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in:\n%s", want, &out)
		}
	}
}

func TestAGapInTheVersionsIsNoticed(t *testing.T) {
	p := &peer{table: &table{}, side: -1, v: 3}
	if err := p.hear([]byte(`{"type":"moved","v":4,"ply":1}`)); err != nil || p.table.deliveries.Load() != 1 {
		t.Errorf("the next version gave %v", err)
	}
	if p.hear([]byte(`{"type":"moved","v":6,"ply":3}`)) == nil {
		t.Error("a gap passed")
	}
}
