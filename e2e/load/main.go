//go:build linux

// Load is the benchmark. It starts the real binary and a bare relay, drives
// both through the public protocol with legal games, and prints a table.
// It reads each server's processor time and memory from /proc.
//
//	go run ./e2e/load [-rounds N] [-scale F] [moves] [audience] [commentary] [fallback] [party] [crowd] [archive] [abuse] [soak]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"time"
)

// bench is one run of the benchmark.
type bench struct {
	rounds   int
	scale    float64
	soakTime time.Duration
	profiles string
	progress io.Writer
	whenIdle []string // the command, if any, that runs another at the lowest priority

	siam, relay, loops string // the binaries
	began              time.Time
	rows               []row
}

var scenarios = map[string]func(*bench) error{
	"moves":      (*bench).moves,
	"audience":   (*bench).audience,
	"commentary": (*bench).commentary,
	"fallback":   (*bench).fallback,
	"party":      (*bench).party,
	"crowd":      (*bench).crowd,
	"archive":    (*bench).archive,
	"abuse":      (*bench).abuse,
	"soak":       (*bench).soak,
}

func main() {
	b := &bench{progress: os.Stderr, whenIdle: []string{"chrt", "--idle", "0"}}
	flag.IntVar(&b.rounds, "rounds", 3, "how many times the servers take turns")
	flag.Float64Var(&b.scale, "scale", 1, "multiply the numbers of rooms, spectators and stored games by this")
	flag.DurationVar(&b.soakTime, "soak", 10*time.Minute, "the length of the soak")
	flag.StringVar(&b.profiles, "profiles", "", "save Siam's profiles in this `folder`; profiling skews the figures")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "Usage: go run ./e2e/load [flags] [moves] [audience] [commentary] [fallback] [party] [crowd] [archive] [abuse] [soak]\nWith no scenario, it runs all but the soak.")
		flag.PrintDefaults()
	}
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"moves", "audience", "commentary", "fallback", "party", "crowd", "archive", "abuse"}
	}
	// The driver shares the machine, and its own pauses would count as the servers'.
	debug.SetGCPercent(400)

	err := b.run(names)
	b.print(os.Stdout)
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

// run carries on past a scenario that fails, so that the others' rows are not lost.
func (b *bench) run(names []string) error {
	if b.rounds < 1 || b.scale <= 0 {
		return errors.New("-rounds and -scale must be above zero")
	}
	for _, name := range names {
		if scenarios[name] == nil {
			return fmt.Errorf("there is no scenario %q: see -help", name)
		}
	}
	b.began = time.Now()
	if err := b.build(); err != nil {
		return err
	}
	var failures []error
	for _, name := range names {
		if err := scenarios[name](b); err != nil {
			b.say("%s failed: %v", name, err)
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

func (b *bench) scaled(n int) int { return max(1, int(float64(n)*b.scale)) }

func (b *bench) say(format string, args ...any) {
	_, _ = fmt.Fprintf(b.progress, "%4.0fs  %s\n", time.Since(b.began).Seconds(), fmt.Sprintf(format, args...))
}
