package wire

import (
	"strings"
	"testing"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/views/text"
)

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
