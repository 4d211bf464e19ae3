package storage

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/game"
)

var addFixture = flag.String("add-fixture", "", "first have this build write a database to testdata/`NAME`")

// answer is what a guest was told by the release that wrote a database.
type answer struct {
	Path, Token string
	Body        map[string]any
	Plays       string `json:",omitempty"` // a move that the guest can make there
}

// Each folder of testdata is a database as a release left it. Add one when the
// schema or the stored events change, and never alter or remove one.
func TestDatabasesOfEarlierReleasesOpenWhole(t *testing.T) {
	if *addFixture != "" {
		writeFixture(t, filepath.Join("testdata", *addFixture))
	}
	for _, release := range client.Must(os.ReadDir("testdata"))(t) {
		t.Run(release.Name(), func(t *testing.T) {
			data := t.TempDir()
			client.Check(t, os.CopyFS(data, os.DirFS(filepath.Join("testdata", release.Name()))))
			var answers []answer
			client.Check(t, json.Unmarshal(client.Must(os.ReadFile(filepath.Join(data, "answers.json")))(t), &answers))
			wantRun(t, 0, "Damaged: 0.", "check", "-data", data)
			s := server.StartWith(t, server.Config{Data: data})
			for _, then := range answers {
				guest := client.Guest{URL: s.URL, Token: then.Token}
				var now any
				client.Check(t, guest.Call("GET", then.Path, nil, &now))
				holdsAll(t, then.Path, now, then.Body)

				id, isRoom := strings.CutPrefix(then.Path, "/api/rooms/")
				if isRoom && !strings.Contains(client.Must(guest.Do("GET", "/games", nil))(t).Body, id) {
					t.Errorf("%s is not among its player's games", id)
				}
				if then.Plays != "" {
					client.Check(t, client.Must(guest.Join(id))(t).Move(then.Plays))
				}
			}
		})
	}
}

// holdsAll compares two JSON values, and lets an object have gained fields.
func holdsAll(t *testing.T, where string, now, then any) {
	switch then := then.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range then {
			if name != "here" && name != "now" { // neither is stored
				holdsAll(t, where+"."+name, fields[name], value)
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(then) {
			t.Fatalf("%s is %v, and was %v", where, now, then)
		}
		for i := range then {
			holdsAll(t, fmt.Sprint(where, ".", i), items[i], then[i])
		}
	default:
		if now != then {
			t.Errorf("%s is %v, and was %v", where, now, then)
		}
	}
}

// ask notes an answer, without the fields that a restart changes.
func ask(t *testing.T, guest client.Guest, path, plays string, passing ...string) answer {
	kept := answer{Path: path, Token: guest.Token, Plays: plays}
	client.Check(t, guest.Call("GET", path, nil, &kept.Body))
	for _, field := range passing {
		delete(kept.Body, field)
	}
	return kept
}

// agree has each player send a message, and waits for the event that they lead to.
func agree(t *testing.T, table *client.Table, message client.Object, event string) {
	for _, player := range table.Players {
		client.Check(t, player.Send(message))
	}
	client.Must(table.Players[game.Elephants].Await(event))(t)
}

func writeFixture(t *testing.T, dir string) {
	s := server.Start(t)
	var answers []answer
	keep := func(guest client.Guest, path, plays string, passing ...string) {
		answers = append(answers, ask(t, guest, path, plays, passing...))
	}

	series := client.NewTable(t, s.URL, client.Object{"rules": client.Object{"oneExit": true, "blocked": []string{"c1", "c5"}, "blockedPlies": 4}})
	series.Play(strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")...)
	agree(t, series, client.Object{"type": "chat", "text": "<b>Bien joué</b> 象"}, "chat")
	agree(t, series, client.Object{"type": "offer", "kind": "rematch"}, "newGame")
	keep(series.Guests[game.Rhinos], "/api/rooms/"+series.ID, "@a1N")

	clock := client.Object{"clock": client.Object{"initialMs": 600_000, "incrementMs": 2000}, "listed": true}
	running, paused := client.NewTable(t, s.URL, clock), client.NewTable(t, s.URL, clock)
	running.Play("@a1N", "@a5S", "a1E")
	keep(running.Guests[game.Rhinos], "/api/rooms/"+running.ID, "a5E", "v", "clock")
	paused.Play("@a1N", "@a5S", "a1E")
	agree(t, paused, client.Object{"type": "offer", "kind": "pause"}, "paused")
	keep(paused.Guests[game.Elephants], "/api/rooms/"+paused.ID, "")

	host, _ := partygoer.Open(t, s.URL)
	crowd := host.Gather([]string{"Ada", "Bo", "Cy"}, 0)
	crowd.Release()
	host.Start("knockout")
	host.Await("a champion", partygoer.State.Finished)
	keep(host.Guest, "/api/parties/"+host.Party, "")

	client.Check(t, os.MkdirAll(dir, 0o755))
	if _, stderr, code := server.Run(t, "backup", "-data", s.Data, filepath.Join(dir, "siam.db")); code != 0 {
		t.Fatal(stderr)
	}
	text := client.Must(json.MarshalIndent(answers, "", " "))(t)
	client.Check(t, os.WriteFile(filepath.Join(dir, "answers.json"), append(text, '\n'), 0o644))
}
