// Package party_test plays whole parties against the real binary.
package party_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func TestMain(m *testing.M) { browser.Main(m) }

var projector = browser.Desktop.Sized(1920, 1080)

const longName = "Wolfgang Maximilian von Wolkenstein-WWWW"

// names returns n guests' names, the awkward ones first.
func names(n int) []string {
	pool := append([]string{"Zoë", longName, "ليلى", "<b>Bo</b>"}, strings.Fields(`Ada Chiara Dmitri Emeka Farah Giulia Hugo Ines
		Jun Kofi Lena Mateo Noor Olga Priya Quentin Rosa Sven Tariq Uma Viktor Wen Ximena Yusuf Anouk Bastien Carla Dario`)...)
	list := make([]string, n)
	for i := range list {
		list[i] = pool[i%len(pool)]
	}
	return list
}

var privateLink = regexp.MustCompile(`private link: (\S+/p/(\w+)/host/(\w+))`)

// printed waits for what `siam party` tells its host.
func printed(t *testing.T, p *server.Process) (link, party, key string) {
	t.Helper()
	wait.For(t, "the wall's address", func() bool { return strings.Contains(p.Stdout.String(), "/wall\n") })
	m := privateLink.FindStringSubmatch(p.Stdout.String())
	return m[1], m[2], m[3]
}

// hostOf takes the host's powers at the party of a `siam party`.
func hostOf(t *testing.T, s *server.Server) partygoer.Visitor {
	t.Helper()
	_, party, key := printed(t, s.Process)
	host := partygoer.Visit(t, s.URL, party)
	host.Command("host", "secret", key)
	return host
}

func join(t *testing.T, lobby, name string, device browser.Device) *browser.Page {
	t.Helper()
	p := browser.New(t, name, device)
	p.Go(lobby)
	p.Fill("#join input", name)
	p.Tap("#join button")
	p.See("#turn")
	return p
}

// inspect holds a page to the standard of all: nothing for axe to find, and nothing wider than the screen.
func inspect(t *testing.T, p *browser.Page, name string) {
	t.Helper()
	p.WaitFor(`document.getAnimations().every((a) => a.playState !== "running" || a.effect.getTiming().iterations === Infinity)`)
	p.Screenshot(name)
	for _, violation := range p.Violations() {
		t.Errorf("%s: %s", name, violation)
	}
	if width := browser.Eval[int](p, `document.documentElement.scrollWidth`); width > p.Device.Width {
		t.Errorf("%s is %d px wide on a screen of %d", name, width, p.Device.Width)
	}
}

func refusedWith(t *testing.T, status int, what string, err error) {
	t.Helper()
	if response, ok := errors.AsType[*client.Response](err); !ok || response.Status != status {
		t.Errorf("%s: got %v, want status %d", what, err, status)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
