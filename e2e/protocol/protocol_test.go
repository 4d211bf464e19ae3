// Package protocol tests the real binary as an outside program meets it.
package protocol

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

var elephantsWin = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

func is(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got  %v\nwant %v", got, want)
	}
}

func newGuest(t *testing.T, s *server.Server) client.Guest {
	return client.Must(client.NewGuest(s.URL))(t)
}

// refusalOf sends a message, and returns the error that answers it.
func refusalOf(t *testing.T, c *client.Conn, message any) client.Message {
	t.Helper()
	client.Check(t, c.Send(message))
	return client.Must(c.Await("error"))(t)
}

func TestTheCoreMessagesAreAsDocumented(t *testing.T) {
	s := server.Start(t)
	var room struct{ ID, URL string }
	client.Check(t, client.Guest{URL: s.URL}.Call("POST", "/api/rooms", nil, &room))
	is(t, regexp.MustCompile(`^[a-z2-7]{10}$`).MatchString(room.ID), true)
	is(t, room.URL, s.URL+"/r/"+room.ID)

	adaGuest := newGuest(t, s)
	watcher := client.Must(client.Guest{URL: s.URL}.Join(strings.ToUpper(room.ID)))(t)
	players := []*client.Conn{client.Must(adaGuest.Join(room.ID))(t), client.Must(newGuest(t, s).Join(room.ID))(t)}
	client.Check(t, players[0].Sit("e", "Ada"))
	client.Check(t, players[1].Sit("r", "Bo"))
	for ply, move := range elephantsWin {
		client.Must(players[ply%2].AwaitState("their turn", func(s client.State) bool { return s.V == 2+ply }))(t)
		client.Check(t, players[ply%2].Move(move))
	}
	client.Must(watcher.Await("ended"))(t)

	heard := watcher.Messages()
	is(t, len(heard), 13)
	is(t, strings.HasPrefix(string(heard[0].Raw), `{"type":"snapshot","v":0,"id":"`+room.ID+`","game":1,`+
		`"start":"...../...../.ooo./...../..... e - 0","position":"...../...../.ooo./...../..... e - 0",`+
		`"rules":{},"moves":[],"seats":{"e":null,"r":null},"result":null`), true)
	is(t, string(heard[1].Raw), `{"type":"seated","v":1,"side":"e","name":"Ada"}`)
	is(t, string(heard[3].Raw), `{"type":"moved","v":3,"ply":0,"move":"@b1N","cells":{"b1":"N"},"turn":"r"}`)
	is(t, string(heard[7].Raw), `{"type":"moved","v":7,"ply":4,"move":"b2x","cells":{"b2":".","b3":"N","b4":"o"},"turn":"r"}`)
	is(t, string(heard[12].Raw), `{"type":"ended","v":12,"winner":"e","reason":"rock","score":{"e":1,"r":0}}`)

	snapshot := client.Must(adaGuest.Snapshot(room.ID))(t)
	is(t, []string{snapshot.Field("you"), snapshot.Field("result", "winner"), snapshot.Field("position")},
		[]string{"e", "e", ".N..w/...../..oo./...../..... r - 9"})
}

func TestBadMessagesGetTheirErrorAndChangeNothing(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	ada, bo := table.Players[game.Elephants], table.Players[game.Rhinos]
	nobody := client.Must(client.Guest{URL: s.URL}.Join(table.ID))(t)
	cy := client.Must(newGuest(t, s).Join(table.ID))(t)
	for _, c := range []struct {
		from          *client.Conn
		message, code string
	}{
		{nobody, `hello`, "bad_message"},
		{nobody, `{"type":"move","ply":0,"move":"@z9N"}`, "bad_message"},
		{nobody, `{"type":"sit","side":"e","name":"X"}`, "no_token"},
		{nobody, `{"type":"chat","text":"hi"}`, "no_token"},
		{cy, `{"type":"sit","side":"e","name":"Cy"}`, "seat_taken"},
		{cy, `{"type":"resign"}`, "not_seated"},
		{bo, `{"type":"move","ply":1,"move":"@a1N"}`, "stale"},
		{bo, `{"type":"move","ply":0,"move":"@a1N"}`, "not_your_turn"},
		{ada, `{"type":"move","ply":0,"move":"@b2E"}`, "illegal_move"},
	} {
		is(t, refusalOf(t, c.from, c.message).Field("code"), c.code)
	}
	is(t, table.State().V, 2)
	table.Play("@a3E", "@a5S")
	is(t, refusalOf(t, ada, `{"type":"move","ply":2,"move":"a3x"}`).Field("message"), "three rocks need strength 3, and this push has 1")

	italian := table.Guests[game.Rhinos]
	italian.Header = http.Header{"Accept-Language": {"it-CH"}}
	is(t, refusalOf(t, client.Must(italian.Join(table.ID))(t), `{"type":"move","ply":2,"move":"a5E"}`).Field("message"), "non tocca a te")
}

func TestBadRequestsGetAStatusACodeAndAMessage(t *testing.T) {
	s := server.Start(t)
	nobody, forger := client.Guest{URL: s.URL}, client.Guest{URL: s.URL, Token: "nonsense"}
	for _, c := range []struct {
		from          client.Guest
		request, body string
		status        int
		code          string
	}{
		{nobody, "POST /api/rooms", `{`, 400, "bad_message"},
		{nobody, "POST /api/rooms", `{"clock":{"initialMs":999}}`, 400, "bad_message"},
		{nobody, "POST /api/rooms", strings.Repeat(" ", 256<<10+1), 413, "too_large"},
		{nobody, "POST /api/moves", `{}`, 400, "bad_message"},
		{nobody, "GET /api/rooms/abcdefghij", "", 404, "not_found"},
		{nobody, "GET /api/rooms/short", "", 404, "not_found"},
		{nobody, "GET /api/nothing", "", 404, "not_found"},
		{nobody, "GET /api/guests", "", 405, "bad_method"},
		{nobody, "GET /ws/abcdefghij", "", 400, "bad_message"},
		{forger, "POST /api/rooms", "", 401, "bad_token"},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		response := client.Must(c.from.Do(method, path, c.body))(t)
		if response.Status != c.status || !strings.HasPrefix(response.Body, `{"code":"`+c.code+`","message":"`) {
			t.Errorf("%s: %d %s", c.request, response.Status, response.Body)
		}
	}

	id := client.Must(nobody.NewRoom(nil))(t)
	for status, dial := range map[int]func() (*client.Conn, error){
		401: func() (*client.Conn, error) { return forger.Join(id) },
		404: func() (*client.Conn, error) { return nobody.Join("abcdefghij") },
		400: func() (*client.Conn, error) { return nobody.Join(id + "?since=yesterday") },
	} {
		_, err := dial()
		if response, refused := errors.AsType[*client.Response](err); !refused || response.Status != status {
			t.Errorf("want %d, got %v", status, err)
		}
	}
}

func TestLegalMovesNameTheWinner(t *testing.T) {
	var answer struct {
		Moves []struct{ Move, Position, Winner string }
	}
	question := client.Object{"position": "...../...../..Eeo/...../..... e", "rules": client.Object{"oneExit": true}}
	client.Check(t, client.Guest{URL: server.Start(t).URL}.Call("POST", "/api/moves", question, &answer))
	var winning []any
	for _, move := range answer.Moves {
		if move.Winner != "" {
			winning = append(winning, move)
		}
	}
	is(t, len(answer.Moves), 15*4+3*4+3+1)
	is(t, winning, "[{c3x ...../...../...Ee/...../..... r - 1 r}]")
}

func TestTabsShareASeatAndNoTokenReachesAnother(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	ada := table.Guests[game.Elephants]
	second := client.Must(ada.Join(table.ID + "?with=options,presence"))(t)
	watcher := client.Must(newGuest(t, s).Join(table.ID + "?with=options,presence"))(t)
	client.Check(t, second.Move("@a1N"))
	client.Check(t, second.Send(client.Object{"type": "carry"}))
	code := client.Must(second.Await("carryCode"))(t).Field("code")
	client.Check(t, second.Send(client.Object{"type": "chat", "text": "hello"}))
	client.Must(table.Players[game.Elephants].Await("chat"))(t)
	client.Must(watcher.Await("chat"))(t)
	table.Play("@a5S", "a1E")

	seen := fmt.Sprint(watcher.Messages(), table.Players[game.Rhinos].Messages(), s.Log(),
		client.Must(newGuest(t, s).Do("GET", "/r/"+table.ID, nil))(t).Body)
	is(t, strings.Contains(seen, ada.Token) || strings.Contains(seen, code), false)
}

func TestAFlagFalls(t *testing.T) {
	table := client.NewTable(t, server.Start(t).URL, client.Object{
		"clock": client.Object{"initialMs": 1000}, "rhinoClock": client.Object{"initialMs": 600_000},
	})
	table.Play("@a1N", "@a5S")
	ended := client.Must(table.Players[game.Rhinos].Await("ended"))(t)
	is(t, []string{ended.Field("winner"), ended.Field("reason"), ended.Field("clock", "e")}, "[r time 0]")
}
