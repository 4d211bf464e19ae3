package room

import (
	"reflect"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"siam/game"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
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
	`{"type":"resign","requestId":7}`:        `"requestId" has a value`,
	`{"type":"resign","checkOnly":true}`:     `"requestId" is missing`,
	`{"type":"resign","requestId":"` + strings.Repeat("a", 65) + `"}`: "at most 64",
	`{"type":"list"}`: `"listed" is missing`,
	`{"type":"chat","text":"` + strings.Repeat("é", wire.MaxChat+1) + `"}`:   "at most 300",
	`{"type":"rename","name":"` + strings.Repeat("é", wire.MaxName+1) + `"}`: "at most 40",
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
	request, err := ReadRequest([]byte(`{"type":"move","ply":4,"move":"B1b2n","after":0,"colour":[1]}`))
	r, _ := request.action.(table.Move)
	if err != nil || r.Ply != 4 || r.Move.String() != "b1b2N" || r.After == nil || *r.After != 0 {
		t.Fatalf("%+v, %v", r, err)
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
		request, err := ReadRequest(message)
		if err != nil {
			for _, lang := range text.Languages() {
				if r := refusal.Of(err); r.Code != refusal.BadMessage || r.In(lang) == "" || len(r.In(lang)) > 1000 {
					t.Fatalf("%s: %q", r.Code, r.In(lang))
				}
			}
			return
		}
		var r struct {
			Name, Text string
			Ply        int
		}
		switch action := request.action.(type) {
		case table.Sit:
			r.Name = action.Name
		case table.Rename:
			r.Name = action.Name
		case table.Say:
			r.Text = action.Text
		case table.Move:
			r.Ply = action.Ply
		}
		words := r.Name + r.Text
		if !utf8.ValidString(words) || strings.ContainsFunc(words, unicode.IsControl) ||
			utf8.RuneCountInString(r.Name) > wire.MaxName || utf8.RuneCountInString(r.Text) > wire.MaxChat || r.Ply < 0 {
			t.Fatalf("let through %+v", r)
		}
	})
}

func TestEveryTypeOfRequestHasItsActionAndItsPace(t *testing.T) {
	type row struct {
		action table.Action
		pace   Pace
	}
	move, _ := game.ParseMove("@a1N")
	want := map[string]row{
		"ping":    {nil, Unpaced},
		"move":    {table.Move{Ply: 2, Move: move}, Unpaced},
		"sit":     {table.Sit{Side: game.Rhinos, Name: "Ada"}, Unpaced},
		"stand":   {table.Stand{}, Unpaced},
		"unseat":  {table.Unseat{Side: game.Rhinos}, Unpaced},
		"bot":     {table.SeatBot{Side: game.Rhinos, Level: 3}, Unpaced},
		"resign":  {table.Resign{}, Unpaced},
		"claim":   {table.Claim{}, Unpaced},
		"offer":   {table.Propose{Kind: table.Draw}, Unpaced},
		"accept":  {table.Accept{Kind: table.Draw}, Unpaced},
		"decline": {table.Decline{Kind: table.Draw}, Unpaced},
		"rename":  {table.Rename{Name: "Ada", Side: new(game.Rhinos)}, ChatPace},
		"chat":    {table.Say{Text: "hi"}, ChatPace},
		"react":   {table.Say{Reaction: "gg"}, ChatPace},
		"carry":   {nil, ChatPace},
		"list":    {table.List{Listed: true}, ChatPace},

		"queue":       {table.JoinQueue{Name: "Ada"}, ChatPace},
		"unqueue":     {table.LeaveQueue{}, Unpaced},
		"giveWay":     {table.GiveWay{Side: game.Rhinos}, Unpaced},
		"nextLevel":   {table.NextLevel{}, Unpaced},
		"endTeaching": {table.EndTeaching{}, Unpaced},
	}
	for name, want := range want {
		r, err := ReadRequest([]byte(`{"type":"` + name + `","side":"r","name":" Ada","ply":2,"move":"@a1N",
			"level":3,"kind":"draw","text":"hi ","reaction":"gg","listed":true}`))
		if got := (row{r.action, r.Pace}); err != nil || r.Type != name || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v (%v), want %+v", name, got, err, want)
		}
	}
}
