package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"testing"

	gamecli "siam/game/cli"
	"siam/game/cli/command"
)

func TestWrongCallsAndFailuresSayWhy(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	t.Setenv("SIAM_DATA", t.TempDir())
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"-version", 0, "siam "},
		{"help", 0, "-trusted-proxies"},
		{"dance", 2, `no command "dance"`},
		{"-colour", 2, "-colour"},
		{"-addr 8080", 2, "such as :8080"},
		{"-rate-limit false", 2, `"false" is one too many`},
		{"-keep-finished soon", 2, "90d"},
		{"-trusted-proxies nginx", 2, `"nginx" is neither`},
		{"-addr 127.0.0.1:0 -public-url example.org", 1, "https://example.org"},
		{"-addr " + taken.Addr().String(), 1, "choose another address with -addr"},
	} {
		var said strings.Builder
		if status := Run(t.Context(), strings.Fields(c.args), &said, &said); status != c.status || !strings.Contains(said.String(), c.says) {
			t.Errorf("siam %s exits with %d and says %q", c.args, status, said.String())
		}
	}
}

func TestFlagsOverrideTheEnvironment(t *testing.T) {
	t.Setenv("SIAM_RATE_LIMIT", "false")
	t.Setenv("SIAM_ADDR", ":1")
	t.Setenv("SIAM_KEEP_FINISHED", "2d")
	t.Setenv("SIAM_TRUSTED_PROXIES", "127.0.0.1, ::1 192.0.2.0/24")
	parse := func(args ...string) (s *settings, err error) {
		commands := Commands()[:1]
		commands[0].Run = func(_ context.Context, c *command.Call) error {
			s = serverFlags(c.Flags)
			_, err = c.Parse()
			return err
		}
		commands.Run(t.Context(), args, nil, io.Discard, io.Discard)
		return s, err
	}
	s, err := parse("-addr", ":2")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(s.rateLimit, s.addr, s.hub.KeepFinished, s.hub.TrustedProxies)
	if got != "false :2 48h0m0s [127.0.0.1/32 ::1/128 192.0.2.0/24]\n" {
		t.Error(got)
	}

	t.Setenv("SIAM_RATE_LIMIT", "perhaps")
	if _, err := parse(); err == nil || !strings.Contains(err.Error(), "SIAM_RATE_LIMIT") {
		t.Error(err)
	}
}

func TestTheHelpListsEveryCommandAndRunRunsOnlyItsOwn(t *testing.T) {
	var help strings.Builder
	Run(t.Context(), []string{"-help"}, &help, io.Discard)
	for _, c := range slices.Concat(Commands(), gamecli.Commands()) {
		if c.Summary == "" || c.Help == "" || !strings.Contains(help.String(), c.Summary) {
			t.Errorf("the help lacks %s:\n%s", c.Name, &help)
		}
		if status := Run(t.Context(), []string{c.Name, "-help"}, io.Discard, io.Discard); c.Server && status != 0 || !c.Server && status != 2 {
			t.Errorf("siam %s -help exits with %d", c.Name, status)
		}
	}
}

func TestTheLocalAddressHasTheBasePath(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, flags := range []string{"-base-path siam/", "-public-url https://example.org/siam/"} {
		var said strings.Builder
		args := append(strings.Fields(flags), "-addr", "127.0.0.1:0", "-data", t.TempDir())
		Run(stopped, args, &said, io.Discard)
		if !regexp.MustCompile(`^Siam is ready at http://127.0.0.1:\d+/siam\n`).MatchString(said.String()) {
			t.Errorf("siam %s says %q", flags, &said)
		}
	}
}
