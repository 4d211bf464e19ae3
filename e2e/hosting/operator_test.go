package hosting

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// operatorLink returns the path of a new link to the operator's page.
func operatorLink(t *testing.T, s *server.Server) string {
	stdout, stderr, code := server.Run(t, "operator", "-data", s.Data)
	if code != 0 {
		t.Fatal(stderr)
	}
	return client.Must(url.Parse(strings.Fields(stdout)[0]))(t).Path
}

func with(g client.Guest, header, value string) client.Guest {
	if g.Header = g.Header.Clone(); g.Header == nil {
		g.Header = http.Header{}
	}
	g.Header.Set(header, value)
	return g
}

func signIn(t *testing.T, s *server.Server, link string) client.Guest {
	visitor := client.Guest{URL: s.URL}
	for _, cookie := range (&http.Response{Header: client.Must(visitor.Do("POST", link, nil))(t).Header}).Cookies() {
		if cookie.Name == "siam_operator" && cookie.HttpOnly && cookie.SameSite == http.SameSiteStrictMode {
			return with(visitor, "Cookie", cookie.Name+"="+cookie.Value)
		}
	}
	t.Fatal("the link gave no session")
	return visitor
}

func status(t *testing.T, g client.Guest, method, path string) int {
	return client.Must(g.Do(method, path, nil))(t).Status
}

func isListed(t *testing.T, s *server.Server, id string) bool {
	return strings.Contains(client.Must(client.Guest{URL: s.URL}.Do("GET", "/", nil))(t).Body, id)
}

func newParty(t *testing.T, s *server.Server) string {
	var party struct{ ID string }
	client.Check(t, client.Must(client.NewGuest(s.URL))(t).Call("POST", "/api/parties", client.Object{"title": "Club <b>"}, &party))
	return party.ID
}

func TestNoActionOfTheOperatorWorksWithoutTheRight(t *testing.T) {
	s := server.Start(t)
	table, party := client.NewTable(t, s.URL, client.Object{"listed": true}), newParty(t, s)
	stranger := client.Guest{URL: s.URL}

	revoked, unused := signIn(t, s, operatorLink(t, s)), operatorLink(t, s)
	server.Run(t, "operator", "-data", s.Data, "-revoke")
	signedOut := signIn(t, s, operatorLink(t, s))
	status(t, signedOut, "POST", "/operator/sign-out")

	link := operatorLink(t, s)
	proxied := with(stranger, "X-Forwarded-For", "192.0.2.1")
	if status(t, stranger, "GET", link) != http.StatusOK || status(t, proxied, "POST", link) != http.StatusForbidden {
		t.Error("the link does not ask first, or works through a proxy in the clear")
	}
	operator := signIn(t, s, link)
	for name, path := range map[string]string{"used": link, "revoked": unused} {
		if status(t, stranger, "POST", path) != http.StatusForbidden {
			t.Errorf("a %s link works", name)
		}
	}

	room := "/operator/rooms/" + table.ID
	posts := []string{room + "/unlist", room + "/delete", room + "/dismiss", "/operator/parties/" + party + "/close", "/operator/bar", "/operator/unbar", "/operator/sign-out"}
	for name, who := range map[string]client.Guest{
		"a stranger": stranger, "the room's maker": table.Guests[0], "a revoked session": revoked, "a session that signed out": signedOut,
		"a link's code as a session":         with(stranger, "Cookie", "siam_operator="+filepath.Base(operatorLink(t, s))),
		"the operator in the clear":          with(operator, "X-Forwarded-For", "192.0.2.1"),
		"another site in the operator's tab": with(operator, "Origin", "http://elsewhere.test"),
	} {
		for _, path := range posts {
			if got := status(t, who, "POST", path); got != http.StatusForbidden {
				t.Errorf("%s posts to %s: %d", name, path, got)
			}
		}
		for _, path := range []string{"/operator", "/operator/backup"} {
			if got := status(t, who, "GET", path); got != http.StatusForbidden && who.Header.Get("Origin") == "" {
				t.Errorf("%s gets %s: %d", name, path, got)
			}
		}
	}
	if page := client.Must(operator.Do("GET", "/operator", nil))(t).Body; !isListed(t, s, table.ID) || !strings.Contains(page, party) {
		t.Error("the room or the party has been touched")
	}

	restored := t.TempDir()
	backup := client.Must(operator.Do("GET", "/operator/backup", nil))(t)
	client.Check(t, os.WriteFile(filepath.Join(restored, "siam.db"), []byte(backup.Body), 0o600))
	client.Must(client.Guest{URL: server.StartWith(t, server.Config{Data: restored}).URL}.Snapshot(table.ID))(t)
	if _, session, _ := strings.Cut(operator.Header.Get("Cookie"), "="); strings.Contains(backup.Body+s.Log(), session) {
		t.Error("the backup or the log holds the session's token")
	}
}

func TestTheOperatorsLinkNeedsAPrivateAddress(t *testing.T) {
	s := server.Start(t, "-public-url", "https://siam.test", "-trusted-proxies", "127.0.0.1")
	proxy, link := with(client.Guest{URL: s.URL}, "X-Forwarded-Host", "siam.test"), operatorLink(t, s)
	for scheme, want := range map[string]int{"https": http.StatusOK, "http": http.StatusForbidden} {
		if got := status(t, with(proxy, "X-Forwarded-Proto", scheme), "GET", link); got != want {
			t.Errorf("through a proxy that speaks %s: %d", scheme, got)
		}
	}
	const tunnel = "http://localhost:9000/siam"
	if printed, _, _ := server.Run(t, "operator", "-data", s.Data, "-public-url", tunnel); !strings.HasPrefix(printed, tunnel+"/operator/link/") {
		t.Errorf("the link for a tunnel is %s", printed)
	}
}

func TestTheOperatorClearsAReportedRoomOffTheHomePage(t *testing.T) {
	s := server.Start(t)
	listed := client.Object{"listed": true}
	rude, other, party := client.NewTable(t, s.URL, listed), client.NewTable(t, s.URL, listed), newParty(t, s)
	row := func(table *client.Table) string { return `[data-room="` + table.ID + `"] ` }

	visitor := browser.New(t, "a visitor", browser.Phone)
	visitor.Go(s.URL)
	visitor.Tap(row(rude) + "+ .report")
	visitor.Tap("#report")
	visitor.See("#reported")

	operator := browser.New(t, "the operator", browser.Desktop)
	operator.Tolerate("403")
	link := operatorLink(t, s)
	if got := operator.Go(s.URL + link); got != http.StatusForbidden {
		t.Errorf("the link answers %d over plain http on the network", got)
	}
	operator.Go(strings.Replace(s.URL, "127.0.0.1", "localhost", 1) + link)
	operator.Tap("#sign-in")
	operator.SeeText("#playing h2", "2 games")
	operator.SeeText("#health h2", "is well")
	operator.Screenshot("operator")
	operator.Tap("#reported " + row(rude) + ".unlist")
	operator.SeeText("#done", "off the home page")
	wait.For(t, "the room to leave the list", func() bool { return !isListed(t, s, rude.ID) })
	client.Check(t, rude.Players[0].Send(client.Object{"type": "list", "listed": true}))
	if refusal := client.Must(rude.Players[0].Await("error"))(t).Field("message"); !strings.Contains(refusal, "operator") {
		t.Errorf("listing it again: %s", refusal)
	}

	operator.Tap("#listed " + row(other) + "summary")
	operator.Tap("#listed " + row(other) + ".bar")
	operator.See("#barred")
	wait.For(t, "a barred guest's room to leave the list", func() bool { return !isListed(t, s, other.ID) })
	if _, err := other.Guests[0].NewRoom(listed); err == nil {
		t.Error("a barred guest lists a room")
	}
	client.Check(t, other.Players[0].Send(client.Object{"type": "list", "listed": true}))
	if refusal := client.Must(other.Players[0].Await("error"))(t).Field("message"); !strings.Contains(refusal, "operator") {
		t.Errorf("a barred guest lists a room that is open: %s", refusal)
	}
	client.Must(other.Guests[0].NewRoom(nil))(t)
	operator.Tap(".unbar")
	wait.For(t, "the room to come back", func() bool { return isListed(t, s, other.ID) })

	operator.SeeText("#done", "lifted")
	operator.Fill("[name=find]", s.URL+"/r/"+rude.ID)
	operator.Tap(".find button")
	operator.Tap("#found " + row(rude) + "summary")
	operator.Tap("#found " + row(rude) + ".delete")
	wait.For(t, "the room to be gone", func() bool { return status(t, rude.Guests[0], "GET", "/api/rooms/"+rude.ID) == http.StatusNotFound })

	operator.SeeText("#done", "deleted")
	if !browser.Eval[bool](operator, `fetch(%s, {method: "POST"}).then((answer) => answer.ok)`, "/operator/rooms/"+rude.ID+"/delete") {
		t.Error("a second tap on Delete fails")
	}
	operator.SeeText("#parties", "Club <b>")
	operator.Tap("#parties summary")
	operator.Tap("#parties .close")
	operator.SeeText("#done", "closed")
	if state := client.Must(rude.Guests[0].Do("GET", "/api/parties/"+party, nil))(t).Body; !strings.Contains(state, `"closed":true`) {
		t.Errorf("the party is %s", state)
	}
}
