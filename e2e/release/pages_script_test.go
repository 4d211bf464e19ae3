package release

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"siam/e2e/internal/client"
)

func TestPages(t *testing.T) {
	s := begin(t, unlimited)
	nobody, ada := s.nobody(), s.guest("Ada")
	s.call(nobody, "POST /api/guests", nil)
	s.get(nobody, "/", "/healthz", "/readyz", "/robots.txt", "/favicon.ico", "/apple-touch-icon.png", "/nothing")
	s.call(nobody, "HEAD /", nil)
	var manifest struct{ Icons []struct{ Src string } }
	client.Check(s, s.call(nobody, "GET /manifest.webmanifest", nil, "description", "theme_color", "background_color").Decode(&manifest))
	for _, icon := range manifest.Icons {
		s.get(nobody, icon.Src)
	}
	s.get(ada, "/")
	s.get(ada.browser(), "/", "/games", "/rules", "/learn", "/import", "/editor", "/editor?position=x&rules=oneExit",
		"/puzzles", "/puzzles/1", "/puzzles/0", "/party", "/p", "/r/"+noID, "/w/"+noID, "/p/"+noID)
	s.get(nobody.with("Cookie", "siam_token=x; siam_lang=it; siam_theme=dark"), "/")
	s.get(nobody.with("Accept-Language", "fr-CH, en;q=0.5"), "/")

	form := ada.browser().form()
	for _, request := range [][2]string{
		{"/r", "opponent=friend&side=e&name=Ada&preset=standard&clock=60%2B600&listed=on"},
		{"/r", "opponent=computer&level=3&side=e&name=Ada&preset=custom&oneExit=on&clock=custom&minutes=60&seconds=0&odds=on&rhinominutes=120&rhinoseconds=0"},
		{"/r", "opponent=device&preset=crosses&friendly=on"},
		{"/editor", "opponent=friend&side=r&name=Ada&preset=standard&position=" + url.QueryEscape("...../...../..o../...../N.... r - 1")},
	} {
		room := s.call(form, "POST "+request[0], request[1]).Header.Get("Location")
		s.get(ada.browser(), "/api/rooms/"+strings.TrimPrefix(room, "/r/"))
	}
	s.call(form, "POST /r", "opponent=friend&side=e&preset=standard&clock=custom&minutes=x")
	s.call(form, "POST /editor", "opponent=friend&side=e&preset=standard&position=x")
	s.call(form.with("Origin", "http://elsewhere.test"), "POST /r", "")
}

func TestRecords(t *testing.T) {
	s := begin(t, unlimited)
	table := client.NewTable(s, s.server.URL, client.Object{"rules": client.Object{"oneExit": true}})
	s.hide(table.ID, "id")
	s.aliases[strings.ToUpper(table.ID)] = "<the id in capitals>"
	cy, room := s.guest("Cy").browser(), "/r/"+table.ID
	table.Play(quickWin[:3]...)
	s.get(cy, room, "/w/"+table.ID, "/r/"+strings.ToUpper(table.ID), "/api/rooms/"+strings.ToUpper(table.ID), room+"/qr.svg", "/w/"+table.ID+"/qr.svg",
		room+"/games/1", room+"/games/1/record", room+"/preview.png")
	table.Play(quickWin[3:]...)
	s.get(cy, room+"/games/1", room+"/games/1?ply=2", room+"/games/2", room+"/games/2/record", room+"/games/1/record",
		room+"/preview.png?game=1&ply=2", "/r/"+noID+"/preview.png")

	record := "[Elephants \"Adé\"]\n[Rhinos \"Bo\"]\n[Event \"Club night\"]\n[Result \"0-1\"]\n\n1. @b1N {A start} @e5S 0-1\n"
	replay := s.call(cy.form(), "POST /import", "record="+url.QueryEscape(record)).Header.Get("Location")
	imported := strings.Split(replay, "/")[2]
	s.get(cy, replay, replay+"/record", "/r/"+imported, "/api/rooms/"+imported)
	s.call(cy.with("Content-Type", "multipart/form-data; boundary=cut"), "POST /import",
		"--cut\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.siam\"\r\n\r\n"+record+"\r\n--cut--\r\n")
	s.call(cy.form(), "POST /import", "record="+url.QueryEscape("1. @c3N"))
}

func TestBasePath(t *testing.T) {
	s := begin(t, "-public-url", "https://club.test/siam")
	ada := s.nobody()
	s.get(s.nobody(), "/siam", "/siam/", "/siam/p", "/siam/healthz")
	s.call(ada, "POST /siam/api/rooms", `{}`)
	s.call(ada, "POST /siam/api/parties", `{}`)
}

// The engine may grow stronger, so its opinions are loose. A forced win is no opinion.
func TestEngine(t *testing.T) {
	s := begin(t, unlimited)
	nobody, winIn1 := s.nobody(), `"position":".o..w/.N.../..oo./...../..... e - 8"`
	opinions := []string{"best", "line", "score", "chance"}
	s.call(nobody, "POST /api/analysis", "{"+winIn1+"}")
	s.call(nobody, "POST /api/analysis", `{"position":"...../...../.ooo./...../..... e - 0","rules":{"oneExit":true}}`, opinions...)
	s.call(nobody, "POST /api/analysis", `{}`)
	s.call(nobody, "POST /api/reviews", "{"+winIn1+`,"moves":["b4x"]}`)
	s.call(nobody, "POST /api/reviews", "{"+winIn1+`,"moves":["b4a4W"]}`, opinions...)
	s.call(nobody, "POST /api/reviews", `{"moves":["@c3N"]}`)
	s.call(nobody, "POST /api/reviews", `{}`)

	s.call(nobody, "GET /api/puzzles/1", nil, "count")
	s.call(nobody, "GET /api/puzzles/240", nil, "count")
	s.call(nobody, "GET /api/puzzles/daily", nil, "count", "number", "rules", "position", "side", "winIn")
	s.get(nobody, "/api/puzzles/0")
	s.call(nobody, "POST /api/puzzles/1/hints", `{"moves":[]}`, "best")
	s.call(nobody, "POST /api/puzzles/1/moves", `{"moves":["a4S"]}`, "reply", "replyPosition")
	right := s.call(nobody, "POST /api/puzzles/1/moves", `{"moves":["d4N"]}`, "reply", "replyPosition")
	moves := []string{"d4N", right.Field("reply")}
	var hint, solved client.Message
	client.Check(s, nobody.Call("POST", "/api/puzzles/1/hints", client.Object{"moves": moves}, &hint))
	client.Check(s, nobody.Call("POST", "/api/puzzles/1/moves", client.Object{"moves": append(moves, hint.Field("best"))}, &solved))
	s.expect("the hint after the reply is played", json.RawMessage(solved.Raw), "position")
	s.call(nobody, "POST /api/puzzles/1/moves", `{"moves":["c3x","c3x","c3x"]}`)
}
