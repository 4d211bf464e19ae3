package party_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func firstLine(p *server.Process) string {
	line, _, _ := strings.Cut(p.Stdout.String(), "\n")
	return line
}

func TestAPartyIsResumedOnItsPortUntilClosed(t *testing.T) {
	s := server.StartWith(t, server.Config{Args: []string{"party"}})
	host := hostOf(t, s)
	_, _, firstKey := printed(t, s.Process)
	equal(t, "the first line", firstLine(s.Process), "Guests join at "+host.Lobby())
	host.Bring("Ada")

	s.Addr = "127.0.0.1:0"
	s.Restart()
	equal(t, "after a kill", firstLine(s.Process), "Guests join at "+host.Lobby())
	equal(t, "members", len(hostOf(t, s).State().Members), 1)
	partygoer.Visit(t, s.URL, host.Party).Command("host", "secret", firstKey)

	host.Command("close")
	s.Restart()
	_, second, _ := printed(t, s.Process)
	equal(t, "a closed party is resumed", second == host.Party, false)

	s.Args = []string{"party", "-new"}
	s.Restart()
	_, third, _ := printed(t, s.Process)
	equal(t, "-new resumes", third == second, false)
	s.Stop()
}

func TestAPartyThatWasClosedCanBeGoneBackTo(t *testing.T) {
	s := server.Start(t, "party")
	host := hostOf(t, s)
	host.Bring("Ada")
	host.Command("close")
	s.Restart()
	wait.For(t, "the way back", func() bool { return strings.Contains(s.Stdout.String(), "siam party -resume "+host.Party) })

	s.Args = []string{"party", "-resume", host.Party}
	s.Restart()
	hostOf(t, s).Bring("Bo")
	s.Args = []string{"party"}
	s.Restart()
	equal(t, "members", len(hostOf(t, s).State().Members), 2)
	s.Stop()

	_, stderr, code := server.Run(t, "party", "-data", s.Data, "-addr", "127.0.0.1:0", "-resume", "mistyped")
	equal(t, "exit code", code, 1)
	equal(t, "names the party", strings.Contains(stderr, `cannot resume the party "mistyped"`), true)
}

func TestAPublicURLIsWhatGuestsAreGiven(t *testing.T) {
	s := server.Start(t, "party", "-public-url", "https://club.example/siam")
	host := hostOf(t, s)
	want := "https://club.example/siam/p/" + host.Party
	equal(t, "the first line", firstLine(s.Process), "Guests join at "+want)
	equal(t, "a QR code is printed", strings.Contains(s.Stdout.String(), "█"), true)
	var address struct{ URL, Short string }
	client.Check(t, host.Call(http.MethodGet, "/api/parties/"+host.Party+"/address", nil, &address))
	equal(t, "the wall's address", address, "{"+want+" club.example/siam/p}")
}

func TestADamagedNoteOfTheLastPartyNamesTheWayOut(t *testing.T) {
	data := t.TempDir()
	client.Check(t, os.WriteFile(filepath.Join(data, "last-party.json"), []byte("{"), 0o600))
	_, stderr, code := server.Run(t, "party", "-data", data, "-addr", "127.0.0.1:0")
	equal(t, "exit code", code, 1)
	equal(t, "names -new", strings.Contains(stderr, "-new starts over"), true)
}
