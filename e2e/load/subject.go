//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

// kind is a server and the way that it is used.
type kind string

const (
	relay kind = "relay"
	siam  kind = "siam"
	// pages is Siam with clients that ask for all that a browser does.
	pages kind = "pages"
	// optioned is pages that ask only for options and presence.
	optioned kind = "options"
	// polling is pages that have no WebSocket.
	polling kind = "polling"
	// commented is Siam with plain clients that ask for commentary.
	commented kind = "commented"
)

const pagesAskFor = "options,presence,commentary"

// asksFor is what the clients of a kind add to their room's address.
var asksFor = map[kind]string{pages: pagesAskFor, optioned: "options,presence", commented: "commentary"}

func (k kind) isPage() bool { return k == pages || k == optioned }

// subject is a running server under test.
type subject struct {
	*server.Process
	kind
	via     client.Guest // an anonymous client
	line    []string     // its command
	metrics string       // the address of its profiles, if they are wanted
	started time.Duration
}

func (b *bench) build() (err error) {
	b.say("building")
	if b.siam, err = server.Binary(); err != nil {
		return err
	}
	for name, binary := range map[string]*string{"relay": &b.relay, "loops": &b.loops} {
		if *binary, err = tools.Cache(name); err != nil {
			return err
		}
		if out, err := exec.Command("go", "build", "-o", *binary, "siam/e2e/load/"+name).CombinedOutput(); err != nil {
			return fmt.Errorf("building the %s: %w\n%s", name, err, out)
		}
	}
	return nil
}

// inTurns gives each kind of server a new process in each round. The order
// turns round each time, so that a drift in the machine favours none.
func (b *bench) inTurns(rounds int, kinds []kind, measure func(*subject) error) error {
	for round := range rounds {
		for i := range kinds {
			if err := b.withEmpty(kinds[(round+i)%len(kinds)], measure); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) withEmpty(k kind, use func(*subject) error) error {
	// The system's temporary folder may be in memory, where an fsync is free.
	cache, err := tools.Cache("")
	if err != nil {
		return err
	}
	data, err := os.MkdirTemp(cache, "load-")
	if err != nil {
		return err
	}
	return errors.Join(b.with(k, data, use), os.RemoveAll(data))
}

// with runs a server on a data folder for as long as use takes.
func (b *bench) with(k kind, data string, use func(*subject) error) error {
	addr, err := server.FreeAddr()
	if err != nil {
		return err
	}
	s := &subject{kind: k, via: client.Guest{URL: "http://" + addr, HTTP: manySockets}, line: []string{b.relay, "-addr", addr}}
	if k != relay {
		s.line = []string{b.siam, "-addr", addr, "-data", data, "-rate-limit=false"}
	}
	if k != relay && b.profiles != "" {
		if s.metrics, err = server.FreeAddr(); err != nil {
			return err
		}
		s.line = append(s.line, "-metrics-addr", s.metrics)
	}
	if err := s.start(); err != nil {
		return err
	}
	defer func() { s.Kill() }()
	if err := use(s); err != nil {
		return fmt.Errorf("%s: %w\n%.2000s", k, err, &s.Stderr)
	}
	return nil
}

func (s *subject) start() error {
	began := time.Now()
	process, err := server.Spawn(server.Command(s.line[0], s.line[1:]...), func(p *server.Process) bool {
		// Spawn's own pauses are longer than a start-up.
		for time.Since(began) < time.Second && !server.HasSpoken(p) {
			time.Sleep(100 * time.Microsecond)
		}
		return server.HasSpoken(p)
	})
	if err == nil {
		s.Process, s.started = process, time.Since(began)
	}
	return err
}

// usage reads the processor time that the server has used, in the kernel too, and its resident bytes.
func (s *subject) usage() (cpu time.Duration, resident float64, err error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.PID()))
	if err != nil {
		return 0, 0, err
	}
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", s.PID()))
	if err != nil {
		return 0, 0, err
	}
	const tick = 10 * time.Millisecond
	var user, system, size, pages int
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	_, err = fmt.Sscan(fields[11]+" "+fields[12]+" "+string(statm), &user, &system, &size, &pages)
	return time.Duration(user+system) * tick, float64(pages * os.Getpagesize()), err
}

// cost is spentOn, with a profile if they are wanted.
func (b *bench) cost(s *subject, name string, work func() error) (float64, error) {
	defer b.profile(s, name, "profile?seconds=2")()
	return s.spentOn(work)
}

// spentOn is the microseconds of the server's processor time that some work takes.
func (s *subject) spentOn(work func() error) (float64, error) {
	before, _, err := s.usage()
	if err != nil {
		return 0, err
	}
	if err := work(); err != nil {
		return 0, err
	}
	after, _, err := s.usage()
	return float64((after - before).Microseconds()), err
}

// profile starts to fetch a profile, if they are wanted, and returns the way to wait for it.
func (b *bench) profile(s *subject, name, query string) (wait func()) {
	if s.metrics == "" {
		return func() {}
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		response, err := client.Guest{URL: "http://" + s.metrics}.Do("GET", "/debug/pprof/"+query, nil)
		if err == nil {
			err = errors.Join(os.MkdirAll(b.profiles, 0o755),
				os.WriteFile(filepath.Join(b.profiles, fmt.Sprintf("%s-%s.prof", name, s.kind)), []byte(response.Body), 0o644))
		}
		if err != nil {
			b.say("no profile of %s: %v", name, err)
		}
	}()
	return func() { <-done }
}
