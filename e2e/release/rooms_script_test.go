package release

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"siam/e2e/internal/client"
)

const (
	unlimited = "-rate-limit=false"
	longClock = `{"initialMs":3600000,"incrementMs":600000}`
	noID      = "aaaaaaaaaa"
)

// quickWin is a game in which the elephants push a rock off.
var quickWin = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

// seat makes a room in which Ada has the elephants and Bo the rhinos.
func (s *script) seat(adaGuest, boGuest person, settings string) (id string, ada, bo *socket) {
	s.Helper()
	id = s.call(adaGuest, "POST /api/rooms", settings).Field("id")
	ada, bo = s.enter(adaGuest, "/ws/"+id), s.enter(boGuest, "/ws/"+id)
	s.send(ada, `{"type":"sit","side":"e","name":"Ada"}`)
	s.send(bo, `{"type":"sit","side":"r","name":"Bo"}`)
	return id, ada, bo
}

func TestSeries(t *testing.T) {
	s := begin(t, unlimited)
	adaGuest, boGuest, cyGuest := s.guest("Ada"), s.guest("Bo"), s.guest("Cy")
	id, ada, bo := s.seat(adaGuest, boGuest, `{"clock":`+longClock+`,"rhinoClock":{"initialMs":7200000},"listed":true}`)
	cy := s.enter(cyGuest, "/ws/"+id+"?with=presence")
	s.send(cy, `{"type":"rename","name":"Cy"}`)
	s.expectLatest(cy, "presence")

	s.play(ada, bo, quickWin[:4]...)
	s.expect("a pong", json.RawMessage(ada.roundTrip(s).Raw))
	s.send(cy, `{"type":"chat","text":"b2x <wins> 象"}`, `{"type":"react","reaction":"wow"}`)
	s.send(ada, `{"type":"chat","text":"Hello"}`, `{"type":"offer","kind":"draw"}`)
	s.get(boGuest, "/api/rooms/"+id)
	s.send(bo, `{"type":"decline","kind":"draw"}`, `{"type":"offer","kind":"takeback"}`)
	s.send(ada, `{"type":"accept","kind":"takeback"}`, `{"type":"offer","kind":"pause"}`)
	s.send(bo, `{"type":"offer","kind":"pause"}`, `{"type":"move","ply":3,"move":"e5W"}`)
	s.get(s.nobody(), "/api/rooms/"+id)
	s.send(bo, `{"type":"offer","kind":"resume"}`)
	s.send(ada, `{"type":"accept","kind":"resume"}`, `{"type":"offer","kind":"draw"}`)
	s.play(bo, ada, quickWin[3:]...)

	s.send(bo, `{"type":"offer","kind":"rematch"}`, `{"type":"decline","kind":"rematch"}`, `{"type":"offer","kind":"rematch"}`)
	s.send(ada, `{"type":"accept","kind":"rematch"}`)
	s.send(bo, fmt.Sprintf(`{"type":"move","ply":0,"move":"@a1N","after":%d}`, bo.State().V))
	s.send(ada, `{"type":"move","ply":1,"move":"@a5S","after":2}`, `{"type":"offer","kind":"draw"}`)
	s.send(bo, `{"type":"accept","kind":"draw"}`, `{"type":"offer","kind":"rematch"}`)
	s.send(ada, `{"type":"offer","kind":"rematch"}`)
	s.play(ada, bo, "@a1N", "@a5S")
	s.send(bo, `{"type":"resign"}`, `{"type":"stand"}`)
	s.send(cy, `{"type":"sit","side":"r","name":"Cy"}`)
	s.send(ada, `{"type":"rename","name":"Adé"}`, `{"type":"list","listed":false}`)
	s.get(adaGuest, "/api/rooms/"+id)

	for _, since := range []int{0, 12, ada.State().V} {
		late := s.open(boGuest, fmt.Sprintf("/ws/%s?since=%d&with=presence", id, since), since)
		client.Must(late.Await("pong"))(s)
		s.expect(fmt.Sprint("Bo catches up from ", since), s.news(late, "presence"))
		late.Close()
	}
	s.leave(ada, bo)
	s.expectLatest(cy, "presence")
	s.enter(s.nobody(), "/ws/"+id+"?since=9999")
}

func TestSeats(t *testing.T) {
	s := begin(t, unlimited)
	adaGuest, tablet := s.guest("Ada"), s.guest("Ada's tablet")
	id := s.call(s.nobody(), "POST /api/rooms", `{}`).Field("id")
	ada := s.enter(adaGuest, "/ws/"+id+"?with=presence")
	s.send(ada, `{"type":"sit","side":"e","name":" Ada\u202e "}`, `{"type":"sit","side":"e","name":"Ada"}`,
		`{"type":"bot","side":"r","level":2}`, `{"type":"offer","kind":"draw"}`)
	s.get(adaGuest, "/api/rooms/"+id)
	s.send(ada, `{"type":"unseat","side":"r"}`, `{"type":"carry"}`)
	carry := "/r/" + id + "/carry/" + ada.latest("carryCode").Field("code")
	s.get(tablet.browser(), carry, carry+"/qr.svg")
	s.call(tablet.browser(), "POST "+carry, nil)
	s.listen("the seat is carried", ada)
	s.call(tablet.browser(), "POST "+carry, nil)
	s.get(tablet, "/api/rooms/"+id)
	s.leave(ada)

	id = s.call(adaGuest, "POST /api/rooms", `{"oneDevice":true,"friendly":true}`).Field("id")
	ada = s.enter(adaGuest, "/ws/"+id)
	s.send(ada, `{"type":"sit","side":"e","name":"One"}`, `{"type":"sit","side":"r","name":"Two"}`, `{"type":"rename","side":"r","name":"Deux"}`)
	s.play(ada, ada, "@a1N")
	s.send(ada, `{"type":"offer","kind":"takeback"}`)
	s.get(adaGuest, "/api/rooms/"+id)
}

func TestOptions(t *testing.T) {
	s := begin(t, unlimited)
	adaGuest, boGuest := s.guest("Ada"), s.guest("Bo")
	question := `"position":"...../.o.../EN.../..oow/..... e - 8","rules":{"oneExit":true,"blocked":["c1","c5"],"blockedPlies":20}`
	s.call(s.nobody(), "POST /api/moves", `{"position":".o.../.N.../Eoo../...../....n e - 8"}`)
	s.call(s.nobody(), "POST /api/moves", "{"+question+"}")
	s.call(s.nobody(), "POST /api/winnable", "{"+question+"}")
	s.call(s.nobody(), "POST /api/winnable", `{"position":"...../...../..o../...../..... e - 0","rules":{"blocked":["c2","c4","b3","d3"]}}`)
	s.call(s.nobody(), "POST /api/moves", `{"position":"nonsense"}`)

	id := s.call(adaGuest, "POST /api/rooms", "{"+question+"}").Field("id")
	ada, bo := s.enter(adaGuest, "/ws/"+id+"?with=options"), s.enter(boGuest, "/ws/"+id+"?with=options,presence")
	s.enter(s.nobody(), "/ws/"+id+"?with=options")
	s.send(ada, `{"type":"sit","side":"e","name":"Ada"}`)
	s.send(bo, `{"type":"sit","side":"r","name":"Bo"}`)
	s.play(ada, bo, "b3x", "@e5S", "b4x")
}

func TestRefusals(t *testing.T) {
	s := begin(t, unlimited)
	adaGuest, boGuest := s.guest("Ada"), s.guest("Bo")
	id := s.call(adaGuest, "POST /api/rooms", `{}`).Field("id")
	ada, bo, nobody := s.enter(adaGuest, "/ws/"+id), s.enter(boGuest, "/ws/"+id), s.enter(s.nobody(), "/ws/"+id)
	s.send(nobody, `{"type":"sit","side":"e","name":"Nobody"}`, `{"type":"chat","text":"hi"}`)
	s.send(ada, `no JSON`, `{}`, `{"type":"teleport"}`, `{"type":"sit","side":"x","name":"Ada"}`, `{"type":"sit","side":"e"}`,
		`{"type":"move","ply":0}`, `{"type":"move","ply":0,"move":"zz"}`, `{"type":"offer","kind":"tea"}`,
		`{"type":"react","reaction":"boo"}`, `{"type":"bot","side":"r","level":99}`, `{"type":"chat","text":""}`, `{"type":"resign"}`,
		`{"type":"sit","side":"e","name":"Ada","unknown":1}`, `{"type":"sit","side":"r","name":"Ada"}`, `{"type":"move","ply":0,"move":"@a1N"}`)
	s.send(bo, `{"type":"sit","side":"e","name":"Bo"}`, `{"type":"sit","side":"r","name":"Bo"}`, `{"type":"move","ply":0,"move":"@a1N"}`,
		`{"type":"list","listed":true}`, `{"type":"unseat","side":"e"}`)
	s.send(ada, `{"type":"move","ply":4,"move":"@a1N"}`, `{"type":"move","ply":0,"move":"@c3N"}`, `{"type":"accept","kind":"draw"}`)
	s.play(ada, bo, "@a1N", "@a5S")
	s.send(ada, `{"type":"claim"}`, `{"type":"stand"}`, `{"type":"offer","kind":"rematch"}`)
	client.Check(s, nobody.Send(strings.Repeat(" ", 17<<10)))
	s.expectClose("a message over 16 KiB", nobody)

	foreign, page := adaGuest.with("Origin", "http://elsewhere.test"), adaGuest.with("Origin", s.server.URL)
	s.refusedSocket(adaGuest, "/ws/"+noID)
	s.refusedSocket(adaGuest, "/ws/"+id+"?since=x")
	s.refusedSocket(foreign, "/ws/"+id)
	s.expectClose("a page asks for no room", s.open(page, "/ws/"+noID+"?with=presence", 0))
	s.get(adaGuest, "/ws/"+id, "/api/rooms/"+noID, "/api/rooms/x", "/api/nothing", "/api/guests")
	s.call(adaGuest, "DELETE /api/rooms/"+id, nil)
	s.get(s.nobody().with("Authorization", "Bearer x"), "/api/rooms/"+id)
	s.call(foreign, "POST /api/rooms", `{}`)
	for _, body := range []string{`[`, `{"clock":{"initialMs":5}}`, `{"position":"x"}`, `{"rules":{"blocked":["z9"]}}`, strings.Repeat(" ", 257<<10)} {
		s.call(adaGuest, "POST /api/rooms", body)
	}

	sentences := map[string]bool{}
	for _, language := range []string{"en", "it", "fr"} {
		sentences[s.call(adaGuest.with("Accept-Language", language), "GET /api/rooms/"+noID, nil).Field("message")] = true
	}
	s.expect("the sentences of three languages", len(sentences))
}

func TestRates(t *testing.T) {
	s := begin(t)
	ada := s.guest("Ada")
	c := s.open(ada, "/ws/"+s.call(ada, "POST /api/rooms", `{}`).Field("id"), 0)
	for refused := false; !refused; {
		client.Check(s, c.Send(`{"type":"chat","text":"hi"}`))
		_, err := c.Await("chat")
		if _, refused = errors.AsType[*client.Refusal](err); !refused {
			client.Check(s, err)
		}
	}
	s.expect("too much chat", json.RawMessage(c.latest("error").Raw))
}

func TestClocks(t *testing.T) {
	s := begin(t, unlimited)
	adaGuest, boGuest := s.guest("Ada"), s.guest("Bo")
	_, ada, bo := s.seat(adaGuest, boGuest, `{"clock":`+longClock+`,"rhinoClock":{"initialMs":1000}}`)
	s.play(ada, bo, "@a1N", "@a5S")
	client.Check(s, ada.Move("a1E"))
	client.Must(ada.Await("ended"))(s)
	s.listen("Bo's time runs out", ada)
	s.leave(ada, bo)

	id, ada, bo := s.seat(adaGuest, boGuest, `{"clock":`+longClock+`}`)
	s.play(ada, bo, "@a1N", "@a5S", "a1E")
	s.server.Stop()
	s.expectClose("the server stops", ada)
	s.server.Restart()
	since := ada.State().V
	s.expectLatest(s.open(adaGuest, fmt.Sprintf("/ws/%s?since=%d", id, since), since), "clockReset")
}
