package wire

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/views/text"
)

var badRequests = map[string]string{
	``:                                       "not a JSON object",
	`hello`:                                  "not a JSON object",
	`[]`:                                     "not a JSON object",
	`{"type":"ping"} {}`:                     "not a JSON object",
	strings.Repeat("[", 16000):               "not a JSON object",
	`null`:                                   `"type" is missing`,
	`{"type":7}`:                             `"type" has a value of the wrong kind`,
	`{"type":"dance"}`:                       `no message of type "dance"`,
	`{"type":"sit","name":"Ada"}`:            `"side" must be one of "e", "r"`,
	`{"type":"sit","side":"er","name":"A"}`:  `"side" must be one of`,
	`{"type":"sit","side":"e"}`:              "at least one visible character",
	`{"type":"rename","name":" \u200b"}`:     "at least one visible character",
	`{"type":"move","move":"@a1N"}`:          `"ply" is missing`,
	`{"type":"move","ply":0}`:                `"move" is missing`,
	`{"type":"move","ply":"0","move":"a1x"}`: `"ply" has a value`,
	`{"type":"move","ply":0.5,"move":"a1x"}`: `"ply" has a value`,
	`{"type":"move","ply":-1,"move":"a1x"}`:  `"ply" has a value`,
	`{"type":"move","ply":0,"move":"@e6S"}`:  "no cell e6",
	`{"type":"move","ply":0,"move":""}`:      "move",
	`{"type":"bot","side":"r","level":6}`:    "from 1 to 5",
	`{"type":"offer","kind":"tea"}`:          `"kind" must be one of "draw"`,
	`{"type":"react","reaction":"<b>"}`:      `"reaction" must be one of`,
	`{"type":"list"}`:                        `"listed" is missing`,
	`{"type":"chat","text":"` + strings.Repeat("é", MaxChat+1) + `"}`:   "at most 300",
	`{"type":"rename","name":"` + strings.Repeat("é", MaxName+1) + `"}`: "at most 40",
}

func TestBadRequestsNameTheirFault(t *testing.T) {
	for message, want := range badRequests {
		_, err := ReadRequest([]byte(message))
		if err == nil || refusal.Of(err).Code != refusal.BadMessage || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gives %v, want %q", message, err, want)
		}
	}
}

func TestAMoveIsReadInAnyCaseAmongUnknownFields(t *testing.T) {
	r, err := ReadRequest([]byte(`{"type":"move","ply":4,"move":"B1b2n","after":0,"colour":[1]}`))
	if err != nil || r.Ply != 4 || r.Move.String() != "b1b2N" || r.After == nil || *r.After != 0 {
		t.Fatalf("%+v, %v", r, err)
	}
}

func TestNamesKeepTheirTextAndLoseTheirControls(t *testing.T) {
	for name, want := range map[string]string{
		"  Ada ":                       "Ada",
		"<img src=x onerror=alert(1)>": "<img src=x onerror=alert(1)>",
		"\u202eAda\x00\x1b\u2066":      "Ada",
		"Ada\r\nBo":                    "Ada Bo",
		"می\u200cخواهم":                "می\u200cخواهم",
		strings.Repeat("象", MaxName):   strings.Repeat("象", MaxName),
	} {
		if got, err := CleanName(name); got != want || err != nil {
			t.Errorf("%q becomes %q (%v), want %q", name, got, err, want)
		}
	}
}

var badRooms = map[string]string{
	`[]`:                                             "not a JSON object",
	`{"rules":{"twoExits":true}}`:                    "twoExits",
	`{"rules":{"blocked":["c3"]}}`:                   "c3",
	`{"position":"...../..... e"}`:                   "rank",
	`{"position":7}`:                                 `"position" has a value`,
	`{"clock":{}}`:                                   `"clock.initialMs" must be from 1000`,
	`{"clock":{"initialMs":999}}`:                    `"clock.initialMs" must be from 1000`,
	`{"clock":{"initialMs":9e18}}`:                   `"clock.initialMs" has a value`,
	`{"rhinoClock":{"initialMs":1000}}`:              `"clock" is missing`,
	`{"clock":{"initialMs":1000,"incrementMs":-1}}`:  `"clock.incrementMs" must be from 0`,
	`{"position":"...../...../...../...../..... e"}`: "rock",
}

func TestBadRoomsNameTheirFault(t *testing.T) {
	for body, want := range badRooms {
		if _, err := ReadNewRoom([]byte(body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", body, err, want)
		}
	}
}

func TestEveryFieldOfARoomIsOptional(t *testing.T) {
	for _, body := range []string{``, " \n", `{}`, `null`, `{"rules":null,"position":null,"clock":null}`} {
		if room, err := ReadNewRoom([]byte(body)); err != nil || room != (NewRoom{}) || room.Start() != game.Start() {
			t.Errorf("%q gives %+v, %v", body, room, err)
		}
	}
}

// sound fails unless an error is a bad_message that reads as a sentence in
// every language.
func sound(t *testing.T, err error) {
	for _, lang := range text.Languages() {
		if r := refusal.Of(err); r.Code != refusal.BadMessage || r.In(lang) == "" || len(r.In(lang)) > 1000 {
			t.Fatalf("%s: %q", r.Code, r.In(lang))
		}
	}
}

func FuzzReadRequest(f *testing.F) {
	for message := range badRequests {
		f.Add([]byte(message))
	}
	f.Add([]byte(`{"type":"move","ply":0,"move":"@a1N","after":2}`))
	f.Add([]byte(`{"type":"sit","side":"e","name":"A\u202eda"}`))
	f.Add([]byte(`{"type":"chat","text":"hi\n"}`))
	f.Fuzz(func(t *testing.T, message []byte) {
		r, err := ReadRequest(message)
		if err != nil {
			sound(t, err)
			return
		}
		words := r.Name + r.Text
		if !utf8.ValidString(words) || strings.ContainsFunc(words, unicode.IsControl) ||
			utf8.RuneCountInString(r.Name) > MaxName || utf8.RuneCountInString(r.Text) > MaxChat || r.Ply < 0 {
			t.Fatalf("let through %+v", r)
		}
	})
}

func FuzzReadBodies(f *testing.F) {
	for body := range badRooms {
		f.Add([]byte(body))
	}
	f.Add([]byte(`{"position":"...eW/...o./W..../ww.oW/wwEo. e - 0","rules":{"entryPush":true,"blocked":["a5"]},"clock":{"initialMs":1000}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if room, err := ReadNewRoom(body); err != nil {
			sound(t, err)
		} else if len(room.Rules.AppendMoves(nil, room.Start())) == 0 {
			t.Fatalf("%+v has no move", room)
		}
		if q, err := ReadQuestion(body); err != nil {
			sound(t, err)
		} else if moves, err := MovesOf(q.Rules, *q.Position, text.French); err != nil || len(Encode(moves)) == 0 {
			t.Fatal(err)
		}
	})
}
