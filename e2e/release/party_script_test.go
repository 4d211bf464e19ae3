package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
)

// party is a party under a script, with a host who does not play and three members.
type party struct {
	*script
	id                string
	host, ada, bo, cy person
	feeds             []*socket // the members', which keep them present
}

// gather makes parties until chance pairs Ada, with the elephants, and Bo. The
// transcript begins there, so that no draw is left in it.
func gather(s *script, pair func(*party)) *party {
	p := &party{script: s, host: s.guest("Host"), ada: s.guest("Ada"), bo: s.guest("Bo"), cy: s.guest("Cy")}
	for range 500 {
		var made struct{ ID string }
		client.Check(s, p.host.Call("POST", "/api/parties", `{"title":"Club night"}`, &made))
		p.id, p.feeds = made.ID, nil
		for _, member := range []person{p.ada, p.bo, p.cy} {
			p.quietly(member, show(client.Object{"type": "join", "name": member.name}))
			feed := s.open(member, "/ws/parties/"+p.id, 0)
			client.Must(feed.Await("party"))(s)
			p.feeds = append(p.feeds, feed)
		}
		pair(p)
		state := p.read(p.host)
		var drawn partygoer.State
		client.Check(s, state.Decode(&drawn))
		if maps.Equal(drawn.Games[0].Players, map[string]int{"e": 1, "r": 2}) && !strings.Contains(state.Field("tournament", "bracket"), "[2,1]") {
			s.hide(p.id, "id")
			p.look(p.ada)
			return p
		}
		p.quietly(p.host, `{"type":"close"}`)
		s.leave(p.feeds...)
	}
	s.Fatal("no draw pairs Ada and Bo")
	return nil
}

func tournament(s *script, format string) *party {
	return gather(s, func(p *party) {
		p.quietly(p.host, fmt.Sprintf(`{"type":"start","settings":{"format":%q,"clock":%s,"minutes":30}}`, format, longClock))
	})
}

func (p *party) commands() string { return "/api/parties/" + p.id + "/commands" }

func (p *party) quietly(who person, command string) {
	p.Helper()
	client.Check(p, who.Call("POST", p.commands(), command, nil))
}

func (p *party) read(who person) (state client.Message) {
	p.Helper()
	client.Check(p, who.Call("GET", "/api/parties/"+p.id, nil, &state))
	return state
}

func (p *party) look(who person, loose ...string) {
	p.Helper()
	p.eventually("the party, as "+who.name+" sees it", func() any { return json.RawMessage(p.read(who).Raw) }, loose...)
}

// do gives a command, and looks at the party unless it is refused.
func (p *party) do(who person, command string) answer {
	p.Helper()
	got := p.call(who, "POST "+p.commands(), command)
	if got.Status == 200 {
		p.look(who)
	}
	return got
}

// follow holds to the transcript what a party's socket has told so far, put together.
func (p *party) follow(feed *socket) {
	p.Helper()
	p.eventually("the party, by "+feed.name+"'s socket", func() any {
		whole := map[string]json.RawMessage{}
		for _, m := range feed.Messages() {
			if m.Type == "party" {
				client.Check(p, m.Decode(&whole))
			}
		}
		return whole
	})
}

// startFirstGame also settles the next pairing's sides, which follow from the games that were begun.
func (p *party) startFirstGame() {
	p.Helper()
	p.quietly(p.ada, `{"type":"ready"}`)
	p.do(p.bo, `{"type":"ready"}`)
}

func (p *party) room() string {
	var state partygoer.State
	client.Check(p, p.read(p.host).Decode(&state))
	return state.Games[0].Room
}

func TestPartyRoutes(t *testing.T) {
	s := begin(t, unlimited)
	host, ada := s.guest("Host"), s.guest("Ada")
	made := s.call(host, "POST /api/parties", `{"title":"Club <night>"}`)
	p := &party{script: s, id: made.Field("id"), host: host}
	api, page := "/api/parties/"+p.id, "/p/"+p.id
	_, key, _ := strings.Cut(made.Field("hostUrl"), "/host/")
	s.call(s.nobody(), "POST /api/parties", nil)
	s.call(ada.browser().form(), "POST /party", "title=Another")
	s.get(host, api, api+"/address", "/api/parties/"+noID)
	s.call(host, "POST "+api+"/address", `{"addr":"192.0.2.1"}`)
	s.call(ada, "POST "+api+"/address", `{"addr":"192.0.2.1"}`)
	s.get(ada.browser(), page, page+"/wall", page+"/qr.svg", page+"/standings.csv", page+"/standings.csv?tournament=3",
		page+"/host", page+"/host/wrong", page+"/host/"+key, page+"/host")
	s.call(ada.browser().form(), "POST "+page+"/host", "format=winnerStays&duration=20&preset=crosses&clock=5%2B3")
	s.call(ada.browser().form(), "POST "+page+"/host", "format=arena&duration=0&preset=standard&clock=5%2B3")
	s.refusedSocket(ada, "/ws/parties/"+noID)
	feed := s.open(ada, "/ws/parties/"+p.id, 0)
	s.expect("a party's first message", json.RawMessage(client.Must(feed.Await("party"))(s).Raw))
	s.expect("a party's pong", json.RawMessage(feed.roundTrip(s).Raw))

	p.do(s.nobody(), `{"type":"join","name":"Nobody"}`)
	for _, refused := range []string{`[`, `{}`, `{"type":"dance"}`, `{"type":"join"}`, `{"type":"leave"}`, `{"type":"start"}`, `{"type":"finish"}`,
		`{"type":"mute","member":9}`, `{"type":"correct","game":9,"outcome":"e"}`, `{"type":"configure","settings":{"format":"tea"}}`} {
		p.do(host, refused)
	}
	p.do(s.guest("Bo"), `{"type":"close"}`)
	for range 1000 {
		if response := client.Must(ada.Do("POST", p.commands(), `{"type":"rejoin","secret":"WRONG"}`))(s); response.Status != 403 {
			s.expect("too many wrong codes", s.summary(response))
			break
		}
	}
}

func TestPartyLobby(t *testing.T) {
	s := begin(t, unlimited)
	p := gather(s, func(p *party) {
		p.quietly(p.host, `{"type":"configure","settings":{"format":"arena","minutes":20,"rules":{"oneExit":true},"clock":`+longClock+`}}`)
		p.quietly(p.ada, `{"type":"challenge","member":2}`)
		p.quietly(p.bo, `{"type":"accept","member":1}`)
	})
	wall := s.open(s.nobody(), "/ws/parties/"+p.id+"?with=boards", 0)
	room := "/ws/" + p.room()
	ada, bo := s.enter(p.ada, room), s.enter(p.bo, room)
	s.play(ada, bo, quickWin[:4]...)
	s.expectLatest(wall, "boards", "tension")
	p.do(p.cy, `{"type":"challenge","member":1}`)
	p.do(p.host, `{"type":"mute","member":2}`)
	s.send(bo, `{"type":"chat","text":"hi"}`, `{"type":"offer","kind":"pause"}`)
	p.do(p.host, `{"type":"mute","member":2,"on":false}`)
	s.play(ada, bo, quickWin[4:]...)
	p.look(p.host)
	s.leave(ada, bo)

	p.do(p.cy, `{"type":"challenge","member":1}`)
	p.do(p.ada, `{"type":"decline","member":3}`)
	p.do(p.ada, `{"type":"accept","member":3}`)
	p.do(p.cy, `{"type":"challenge","member":1}`)
	p.do(p.ada, `{"type":"accept","member":3}`)
	p.do(p.host, `{"type":"correct","game":2,"outcome":"draw"}`)
	p.do(p.bo, `{"type":"seek"}`)
	p.do(p.bo, `{"type":"seek","on":false}`)
	p.do(p.bo, `{"type":"rename","name":"Ada"}`)
	p.do(p.host, `{"type":"rename","member":2,"name":"=Bo"}`)
	p.do(p.bo, `{"type":"rest"}`)
	p.do(p.host, `{"type":"rest","member":2,"on":false}`)
	p.do(p.cy, `{"type":"leave"}`)
	p.do(p.cy, `{"type":"join","name":"Cy"}`)
	p.do(p.host, `{"type":"bot","level":2}`)
	p.do(p.host, `{"type":"remove","member":3}`)
	p.do(p.cy, `{"type":"join","name":"Cy"}`)
	code := p.do(p.host, `{"type":"code","member":3}`).Field("secret")
	p.do(p.cy, show(client.Object{"type": "rejoin", "secret": code}))
	key := p.do(p.host, `{"type":"key"}`).Field("secret")
	p.do(p.bo, show(client.Object{"type": "host", "secret": key}))
	p.do(p.bo, `{"type":"configure","settings":{"format":"knockout"}}`)
	s.get(p.ada, "/p/"+p.id+"/standings.csv")
	p.do(p.host, `{"type":"close"}`)
	p.do(p.ada, `{"type":"seek"}`)
	p.follow(p.feeds[0])
	p.follow(wall)
}

func TestPartyKnockout(t *testing.T) {
	p := tournament(begin(t, unlimited), "knockout")
	p.do(p.ada, `{"type":"ready","game":1}`)
	p.do(p.bo, `{"type":"ready"}`)
	p.do(p.cy, `{"type":"ready"}`)
	bo := p.enter(p.bo, "/ws/"+p.room())
	p.send(bo, `{"type":"resign"}`)
	p.look(p.host)
	p.do(p.host, `{"type":"forfeit","game":2,"member":3}`)
	p.get(p.host, "/p/"+p.id+"/standings.csv")
	p.follow(p.feeds[2])
	p.do(p.host, `{"type":"clear"}`)
	p.get(p.host, "/p/"+p.id+"/standings.csv?tournament=1")
}

func TestPartyRoundRobin(t *testing.T) {
	p := tournament(begin(t, unlimited), "roundRobin")
	p.do(p.host, `{"type":"correct","game":1,"outcome":"r"}`)
	p.do(p.cy, `{"type":"rest"}`)
	p.do(p.cy, `{"type":"leave"}`)
	p.get(p.host, "/p/"+p.id+"/standings.csv")
}

func TestPartyWinnerStays(t *testing.T) {
	p := tournament(begin(t, unlimited), "winnerStays")
	p.startFirstGame()
	p.do(p.host, `{"type":"correct","game":1,"outcome":"e"}`)
	p.do(p.host, `{"type":"start"}`)
	p.do(p.host, `{"type":"finish"}`)
	p.get(p.host, "/p/"+p.id+"/standings.csv")
}

func TestPartyArena(t *testing.T) {
	p := tournament(begin(t, unlimited), "arena")
	p.startFirstGame()
	p.do(p.host, `{"type":"hold"}`)
	p.do(p.host, `{"type":"forfeit","game":1,"member":2}`)
	p.do(p.host, `{"type":"hold","on":false}`)
	p.do(p.host, `{"type":"correct","game":1,"outcome":"none"}`)
	p.do(p.host, `{"type":"finish"}`)
	p.get(p.host, "/p/"+p.id+"/standings.csv")
}
