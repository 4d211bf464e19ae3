//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
)

// samples are the measurements of one thing.
type samples []float64

func (s *samples) add(values ...float64) { *s = append(*s, values...) }

func (s samples) mean() (sum float64) {
	for _, value := range s {
		sum += value
	}
	return sum / float64(len(s))
}

func (s samples) quantile(q float64) float64 {
	return slices.Sorted(slices.Values(s))[int(q*float64(len(s)-1))]
}

// in gives the mean in a unit, and the range if there were several rounds.
func (s samples) in(unit string) string {
	if len(s) == 1 {
		return fmt.Sprintf("%s %s", figure(s[0]), unit)
	}
	return fmt.Sprintf("%s %s (%s–%s)", figure(s.mean()), unit, figure(slices.Min(s)), figure(slices.Max(s)))
}

func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

// row is a line of the table. One with no target is there for information.
type row struct {
	what, siam, baseline, outcome string
	target                        string
	met                           bool
}

// compare adds a row whose target, unless zero, is a most for the ratio of the means.
func (b *bench) compare(what, unit string, siam, baseline samples, most float64) {
	ratio := siam.mean() / baseline.mean()
	r := row{what: what, siam: siam.in(unit), baseline: baseline.in(unit), outcome: fmt.Sprintf("%.2f×", ratio)}
	if most > 0 {
		r.target, r.met = fmt.Sprintf("≤ %g×", most), ratio <= most
	}
	b.rows = append(b.rows, r)
}

// bound adds a row whose target is a most for the mean.
func (b *bench) bound(what, unit string, siam samples, most float64) {
	b.rows = append(b.rows, row{what: what, siam: siam.in(unit), target: fmt.Sprintf("≤ %g %s", most, unit), met: siam.mean() <= most})
}

func (b *bench) print(w io.Writer) {
	if len(b.rows) == 0 {
		return
	}
	text := fmt.Sprintf("\n%d cores of %s, shared with the driver; %s; mean (range) of %d rounds\n\n",
		runtime.NumCPU(), processor(), runtime.Version(), b.rounds)
	text += "| Measure | Siam | Baseline | Outcome | Target |\n|---|---|---|---|---|\n"
	for _, r := range b.rows {
		switch {
		case r.target == "":
		case r.met:
			r.target += ": met"
		default:
			r.target += ": **missed**"
		}
		text += fmt.Sprintf("| %s | %s | %s | %s | %s |\n", r.what, r.siam, r.baseline, r.outcome, r.target)
	}
	_, _ = io.WriteString(w, text)
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return runtime.GOARCH
}
