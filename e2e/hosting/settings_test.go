package hosting

import (
	"errors"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
	"siam/e2e/internal/wait"
)

func get(t *testing.T, g client.Guest, path string) *client.Response {
	t.Helper()
	return client.Must(g.Do(http.MethodGet, path, nil))(t)
}

func sharedLink(t *testing.T, g client.Guest) string {
	t.Helper()
	var room struct{ URL string }
	client.Check(t, g.Call(http.MethodPost, "/api/rooms", client.Object{}, &room))
	return room.URL
}

func cookieOf(t *testing.T, g client.Guest) *http.Cookie {
	t.Helper()
	return client.Must(http.ParseSetCookie(get(t, g, "/rules").Header.Get("Set-Cookie")))(t)
}

func refusedWith(err error, status int) bool {
	response, ok := errors.AsType[*client.Response](err)
	return ok && response.Status == status
}

func TestEveryFlagIsInTheHelpAndTheManual(t *testing.T) {
	help, _, status := server.Run(t, "-help")
	flags := regexp.MustCompile(`(?m)^  (-[a-z-]+)`).FindAllStringSubmatch(help, -1)
	if status != 0 || len(flags) < 10 {
		t.Fatalf("-help exits with %d and says:\n%s", status, help)
	}
	manual := tools.Page(t, "hosting.md")
	for _, flag := range flags {
		if !strings.Contains(manual, "| `"+flag[1]) {
			t.Errorf("docs/hosting.md has no row for %s", flag[1])
		}
	}
	if version, _, status := server.Run(t, "-version"); status != 0 || !regexp.MustCompile(`^siam \S+ go`).MatchString(version) {
		t.Errorf("-version exits with %d and says %q", status, version)
	}
}

func TestAWrongSettingIsNamed(t *testing.T) {
	for _, c := range []struct{ flag, value, want string }{
		{"-public-url", "example.org", "https://example.org"},
		{"-base-path", "/a b", "base path"},
		{"-trusted-proxies", "nginx", `"nginx"`},
		{"-keep-finished", "90", "90d"},
		{"-metrics-addr", "9090", "-metrics-addr"},
		{"-log-format", "xml", "json"},
	} {
		_, said, status := server.Run(t, "-addr", "127.0.0.1:0", "-data", t.TempDir(), c.flag, c.value)
		if status == 0 || !strings.Contains(said, c.want) {
			t.Errorf("%s %s exits with %d and says %q", c.flag, c.value, status, said)
		}
	}
}

func TestTheHealthCheckFollowsTheServer(t *testing.T) {
	s := server.Start(t, "-base-path", "/siam")
	_, port, _ := strings.Cut(s.Addr, ":")
	if out, said, status := server.Run(t, "health", "-addr", ":"+port); status != 0 || out != "ok\n" {
		t.Errorf("with a server it exits with %d and says %q, %q", status, out, said)
	}
	s.Stop()
	if _, said, status := server.Run(t, "health", "-addr", s.Addr); status != 1 || !strings.Contains(said, s.Addr) {
		t.Errorf("with no server it exits with %d and says %q", status, said)
	}
}

func TestSettingsComeFromTheEnvironmentAndFlagsWin(t *testing.T) {
	s := server.StartWith(t, server.Config{Env: []string{"SIAM_PUBLIC_URL=https://env.test/games"}})
	if link := sharedLink(t, client.Guest{URL: s.URL + "/games"}); !strings.HasPrefix(link, "https://env.test/games/r/") {
		t.Errorf("the environment gives the link %s", link)
	}
	s.Args = []string{"-public-url", "https://flag.test"}
	s.Restart()
	if link := sharedLink(t, client.Guest{URL: s.URL}); !strings.HasPrefix(link, "https://flag.test/r/") {
		t.Errorf("the flag gives the link %s", link)
	}
}

func TestForwardedHeadersAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	for proxies, believed := range map[string]bool{"": false, "192.0.2.0/24": false, "192.0.2.1, 127.0.0.1": true} {
		s := server.Start(t, "-trusted-proxies", proxies)
		from := func(address string) client.Guest {
			return client.Guest{URL: s.URL, Header: http.Header{
				"X-Forwarded-For": {address}, "X-Forwarded-Host": {"games.test"}, "X-Forwarded-Proto": {"https"}}}
		}
		ada := from("198.51.100.1")
		if link := sharedLink(t, ada); strings.HasPrefix(link, "https://games.test/") != believed {
			t.Errorf("trusting %q, the link is %s", proxies, link)
		}
		if cookie := cookieOf(t, ada); cookie.Secure != believed {
			t.Errorf("trusting %q, the cookie is %s", proxies, cookie)
		}

		// Ada uses up her address's rooms. Bo is refused with her unless the header tells them apart.
		var err error
		for i := 0; i < 5000 && err == nil; i++ {
			_, err = ada.NewRoom(nil)
		}
		if !refusedWith(err, http.StatusTooManyRequests) {
			t.Fatalf("trusting %q, opening rooms ends with %v", proxies, err)
		}
		err = nil
		for i := 0; i < 100 && err == nil; i++ {
			_, err = from("198.51.100.2").NewRoom(nil)
		}
		if (err == nil) != believed {
			t.Errorf("trusting %q, another address gets %v", proxies, err)
		}
	}
}

func TestARefusedOriginNamesTheFixAndTheFixWorks(t *testing.T) {
	s := server.Start(t)
	// This is how a page's socket arrives through a proxy that rewrites Host.
	page := client.Guest{URL: s.URL, Header: http.Header{"Origin": {"https://games.test"}}}
	room := client.Must(client.Guest{URL: s.URL}.NewRoom(nil))(t)
	if _, err := page.Join(room); !refusedWith(err, http.StatusForbidden) || !strings.Contains(err.Error(), "-public-url") {
		t.Fatalf("the socket gets %v", err)
	}
	wait.For(t, "the log to name the fix", func() bool { return strings.Contains(s.Log(), "-public-url") })

	s.Args = []string{"-public-url", "https://games.test"}
	s.Restart()
	client.Must(page.Join(room))(t)
}

func TestFinishedGamesGoAfterTheirTimeAndRunningOnesStay(t *testing.T) {
	s := server.Start(t)
	finished, running := client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil)
	finished.Finish(1)
	running.Play("@a1N")
	anyone := client.Guest{URL: s.URL}

	s.Args = []string{"-keep-finished", "1ms"}
	s.Restart()
	wait.For(t, "the finished game to go", func() bool {
		_, err := anyone.Snapshot(finished.ID)
		return refusedWith(err, http.StatusNotFound)
	})
	client.Must(anyone.Snapshot(running.ID))(t)
}
