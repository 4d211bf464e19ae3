package hosting

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
	"siam/e2e/internal/wait"
)

func TestMetricsFollowPlayOnTheirOwnAddress(t *testing.T) {
	addr := server.Addr(t)
	s := server.Start(t, "-metrics-addr", addr)
	table := client.NewTable(t, s.URL, nil)
	table.Play("@a1N", "@e5S")
	if table.Players[0].Move("@c3N") == nil {
		t.Fatal("an illegal move was played")
	}
	tooBig := client.Must(table.Guests[0].Join(table.ID))(t)
	client.Check(t, tooBig.Send(strings.Repeat("a", 20_000)))
	client.Must(tooBig.AwaitClose())(t)

	host := client.Guest{URL: "http://" + addr}
	for _, line := range []string{"siam_rooms 1", "siam_connections 2", "siam_move_seconds_count 2",
		`siam_refusals_total{code="illegal_move"} 1`, `siam_drops_total{reason="too_big"} 1`, "siam_commit_seconds_count [1-9]"} {
		wait.For(t, line, func() bool { return regexp.MustCompile("(?m)^" + line).MatchString(get(t, host, "/metrics").Body) })
	}
	manual := tools.Page(t, "hosting.md")
	for _, name := range regexp.MustCompile(`# TYPE (siam_\w+)`).FindAllStringSubmatch(get(t, host, "/metrics").Body, -1) {
		if !strings.Contains(manual, "`"+name[1]) {
			t.Errorf("docs/hosting.md does not explain %s", name[1])
		}
	}
	for _, path := range []string{"/metrics", "/debug/pprof/heap"} {
		if private, public := get(t, host, path).Status, get(t, client.Guest{URL: s.URL}, path).Status; private != 200 || public != 404 {
			t.Errorf("%s answers %d on its own address and %d on the public one", path, private, public)
		}
	}
}

func TestTheLogIsStructuredAndNoSecretIsKept(t *testing.T) {
	const line, name = "meet me behind the temple", "Zénobie"
	s := server.Start(t, "-log-format", "json")
	table := client.NewTable(t, s.URL, nil)
	ada, guest := table.Players[0], table.Guests[0]
	for _, request := range []client.Object{{"type": "chat", "text": line}, {"type": "rename", "name": name}, {"type": "carry"}} {
		client.Check(t, ada.Send(request))
	}
	code := client.Must(ada.Await("carryCode"))(t).Field("code")

	// Refusals are where a log is most tempted to quote.
	for _, bad := range []any{line, client.Object{"type": line}, client.Object{"type": "chat", "text": strings.Repeat(line, 50)}} {
		client.Check(t, ada.Send(bad))
		client.Must(ada.Await("error"))(t)
	}
	carryLink := "/r/" + table.ID + "/carry/" + code
	_ = get(t, guest, carryLink)
	_ = get(t, client.Guest{URL: s.URL, Token: guest.Token + "x"}, "/api/rooms/"+table.ID)
	guest.Header = http.Header{"Origin": {"https://other.test"}, "Cookie": {"siam_token=" + guest.Token}}
	if status := client.Must(guest.Do(http.MethodPost, carryLink, line))(t).Status; status/100 != 4 {
		t.Errorf("a request from another site gets %d", status)
	}
	s.Stop()

	for entry := range strings.Lines(s.Log()) {
		var fields struct{ Time, Level, Msg string }
		if json.Unmarshal([]byte(entry), &fields) != nil || fields.Time == "" || fields.Level == "" || fields.Msg == "" {
			t.Errorf("the log has the line %q", entry)
		}
	}
	if s.Log() == "" {
		t.Error("nothing was logged")
	}
	for _, secret := range []string{guest.Token, code, line, name} {
		if strings.Contains(s.Log()+s.Stdout.String(), secret) {
			t.Errorf("the output holds %q", secret)
		}
	}

	var stored string
	for _, file := range client.Must(os.ReadDir(s.Data))(t) {
		stored += string(client.Must(os.ReadFile(filepath.Join(s.Data, file.Name())))(t))
	}
	for text, want := range map[string]bool{line: true, guest.Token: false, code: false, "127.0.0.1": false} {
		if strings.Contains(stored, text) != want {
			t.Errorf("the data folder holding %q is not %v", text, want)
		}
	}
}
