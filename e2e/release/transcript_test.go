// Package release holds today's server to what the release promised.
//
// Each test in a *_script_test.go file is a client that was written against the
// release. Its file in testdata has what the release answered, one step a line.
package release

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

var recordFrom = flag.String("record", "", "write the transcripts anew, from the release's `BINARY`")

// settling is how long a recording lets the server's batches and timers run before it looks.
const settling = 1500 * time.Millisecond

// step is one line of a transcript.
type step struct {
	Step string `json:"step"`
	Got  any    `json:"got"`
}

// script plays one test's steps against a server of its own.
type script struct {
	*testing.T
	*masks
	server  *server.Server
	steps   []step // those still to come or, in a recording, those so far
	known   knownFields
	sockets []*socket
}

func begin(t *testing.T, args ...string) *script {
	t.Parallel()
	s := &script{T: t, server: server.StartWith(t, server.Config{Binary: *recordFrom, Args: args})}
	s.masks = newMasks(s.server.Addr)
	path := filepath.Join("testdata", strings.TrimPrefix(t.Name(), "Test")+".jsonl")
	if *recordFrom != "" {
		t.Cleanup(func() { s.save(path) })
		return s
	}
	s.steps, s.known = readSteps(t, path), knownFields{}
	for _, each := range client.Must(filepath.Glob("testdata/*.jsonl"))(t) {
		for _, step := range readSteps(t, each) {
			s.known.learn("", step.Got)
		}
	}
	t.Cleanup(func() {
		if len(s.steps) > 0 && !t.Failed() {
			t.Errorf("the script ends before the step %q", s.steps[0].Step)
		}
	})
	return s
}

func readSteps(t *testing.T, path string) (steps []step) {
	for line := range bytes.Lines(client.Must(os.ReadFile(path))(t)) {
		var next step
		client.Check(t, json.Unmarshal(line, &next))
		steps = append(steps, next)
	}
	return steps
}

func (s *script) save(path string) {
	if s.Failed() {
		return
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, step := range s.steps {
		client.Check(s, encoder.Encode(step))
	}
	client.Check(s, os.WriteFile(path, text.Bytes(), 0o644))
}

// expect holds a value to the transcript's next step. Of the loose fields, only the JSON type counts.
func (s *script) expect(name string, got any, loose ...string) {
	s.Helper()
	name, got = s.text(name), s.mask(got, loose)
	if *recordFrom != "" {
		s.steps = append(s.steps, step{name, got})
		return
	}
	if len(s.steps) == 0 || s.steps[0].Step != name {
		s.Fatalf("the transcript's next step is not %q", name)
	}
	for _, difference := range s.known.compare("", "", got, s.steps[0].Got) {
		s.Errorf("%s: %s", name, difference)
	}
	s.steps = s.steps[1:]
}

// eventually is expect for what the server does in its own time.
func (s *script) eventually(name string, read func() any, loose ...string) {
	s.Helper()
	if *recordFrom != "" || len(s.steps) == 0 {
		time.Sleep(settling)
		s.expect(name, read(), loose...)
		return
	}
	// The nearest miss is the one to report, since deadlines pass during a long wait.
	var got any
	fewest := math.MaxInt
	wait.Until(func() bool {
		trial := read()
		// The clone keeps a trial from using up the numbers of aliases.
		if n := len(s.known.compare("", "", s.clone().mask(trial, loose), s.steps[0].Got)); n < fewest {
			got, fewest = trial, n
		}
		return fewest == 0
	})
	failed := s.Failed()
	if s.expect(name, got, loose...); s.Failed() && !failed {
		s.FailNow() // Each later step would wait as long.
	}
}

// person is a guest with a name in the transcript.
type person struct {
	client.Guest
	name string
}

func (s *script) guest(name string) person {
	guest := client.Must(client.NewGuest(s.server.URL))(s)
	s.hide(guest.Token, name+"'s token")
	return person{guest, name}
}

func (s *script) nobody() person { return person{client.Guest{URL: s.server.URL}, "nobody"} }

// with returns the same person, sending one more header.
func (p person) with(name, value string) person {
	if p.Header = p.Header.Clone(); p.Header == nil {
		p.Header = map[string][]string{}
	}
	p.Header.Set(name, value)
	p.name += " [" + name + ": " + value + "]"
	return p
}

// browser returns the same person, with their token in a cookie.
func (p person) browser() person {
	token := p.Token
	p.Token = ""
	return p.with("Cookie", "siam_token="+token)
}

func (p person) form() person { return p.with("Content-Type", "application/x-www-form-urlencoded") }
