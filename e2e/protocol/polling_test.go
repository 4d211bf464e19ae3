package protocol

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

func closesWith(t *testing.T, p *client.Poller, code int) {
	t.Helper()
	_, err := p.Await()
	if closed, ok := errors.AsType[*client.Closed](err); !ok || closed.Code != code {
		t.Errorf("got %v, want the close code %d", err, code)
	}
}

func TestAProgramPlaysByPollingAndRepeatsItselfAcrossACrash(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada := client.Must(client.NewGuest(s.URL))(t)
	id := client.Must(ada.NewRoom(nil))(t)
	conn := client.Must(ada.Poll("/ws/" + id + "/poll"))(t)
	client.Must(conn.Await("snapshot"))(t)
	requests := []client.Object{
		{"type": "sit", "side": "e", "name": "Ada", "requestId": "a"},
		{"type": "bot", "side": "r", "level": 1, "requestId": "b"},
		{"type": "chat", "text": "hello", "requestId": "c"},
		{"type": "move", "ply": 0, "move": "@a1N", "requestId": "d"},
	}
	client.Check(t, conn.Send(requests...))
	client.Must(conn.Await("moved"))(t)
	reply := client.Must(conn.Await("moved"))(t)

	s.Kill()
	s.Restart()
	closesWith(t, conn, 1012)
	conn = client.Must(ada.Poll("/ws/" + id + "/poll?since=4"))(t)
	if missed := client.Must(conn.Await("moved", "snapshot"))(t); missed.String() != reply.String() {
		t.Errorf("the catch-up starts with %s", missed)
	}
	client.Check(t, conn.Send(requests...))
	for _, request := range requests {
		if got, want := client.Must(conn.Await("ack", "error", "chat"))(t).String(), fmt.Sprintf(`{"type":"ack","requestId":%q}`, request["requestId"]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPollingHasASocketsChecksAndCloseCodes(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada := client.Must(client.NewGuest(s.URL))(t)
	route := "/ws/" + client.Must(ada.NewRoom(nil))(t) + "/poll"
	page, foreign := ada, ada
	page.Header, foreign.Header = http.Header{"Origin": {s.URL}}, http.Header{"Origin": {"http://elsewhere.test"}}
	for _, c := range []struct {
		who        client.Guest
		path, body string
		status     int
	}{
		{foreign, route, "", 403}, {ada, "/ws/abcdefg234/poll", "", 404}, {ada, route + "?since=x", "", 400}, {ada, route, "[", 400},
	} {
		if got := client.Must(c.who.Do("POST", c.path, c.body))(t); got.Status != c.status {
			t.Errorf("%s gives %v, want %d", c.path, got, c.status)
		}
	}
	closesWith(t, client.Must(page.Poll("/ws/abcdefg234/poll?with=presence"))(t), 4404)

	conn := client.Must(ada.Poll(route))(t)
	client.Check(t, conn.Send(client.Object{"type": "chat", "text": strings.Repeat("a", 20_000)}))
	closesWith(t, conn, 1009)

	conn = client.Must(ada.Poll(route))(t)
	flood := make([]client.Object, 5000)
	for i := range flood {
		flood[i] = client.Object{"type": "ping"}
	}
	client.Check(t, conn.Send(flood...))
	if refused := client.Must(conn.Await("error"))(t); refused.Field("code") != "rate_limited" {
		t.Errorf("a flood gets %s", refused)
	}
}

func TestAPartyIsFollowedByPolling(t *testing.T) {
	t.Parallel()
	host, _ := partygoer.Open(t, server.Start(t).URL)
	conn := client.Must(host.Poll("/ws/parties/" + host.Party + "/poll"))(t)
	client.Must(conn.Await("party"))(t)
	for range 2 {
		host.Command("bot", "level", 1, "requestId", "a")
	}
	host.Bring("Ada")
	client.Must(conn.Await("party"))(t)
	if members := host.State().Members; len(members) != 2 {
		t.Errorf("the members are %v", members)
	}
}
