package watch

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// watchedPaths is every route that takes a room's id, with the status that it gives after one game.
var watchedPaths = map[string]int{
	"/w/%s": 200, "/r/%s": 200, "/r/%s/": 302, "/api/rooms/%s": 200, "/w/%s/qr.svg": 200, "/r/%s/qr.svg": 200, "/r/%s/preview.png": 200,
	"/r/%s/games/1": 200, "/r/%s/games/1/record": 200, "/r/%s/games/9": 404, "/learn?watch=%s": 200,
	"/r/%s/games/1/analysis": 200, "/r/%s/games/1/retry": 200, "/r/%s/report": 404,
	"/embed/%s": 200, "/embed/%s?game=1": 200, "/stream/%s": 200, "/r/%s/next": 302, "/r/%s/next?follow=e": 302, "/r/%s/games/1/game.gif": 200,
}

// keepsSecrets fails the test if anything that is served under a watch-only id holds one of the secrets.
func keepsSecrets(t *testing.T, who client.Guest, watch string, secrets ...string) {
	t.Helper()
	check := func(what, served string) {
		t.Helper()
		for _, secret := range secrets {
			if strings.Contains(strings.ToLower(served), secret) {
				t.Errorf("%s reveals %s", what, secret)
			}
		}
	}
	for pattern, status := range watchedPaths {
		answer := get(t, who, fmt.Sprintf(pattern, watch))
		if answer.Status != status {
			t.Errorf("%s answers %d, want %d", pattern, answer.Status, status)
		}
		check(pattern, fmt.Sprint(answer.Header)+answer.Body)
	}
	for _, query := range []string{"?with=options,presence", "?since=0"} {
		conn := client.Must(who.Dial("/ws/"+watch+query, client.State{}))(t)
		client.Check(t, conn.Send(client.Object{"type": "ping"}))
		client.Must(conn.Await("pong"))(t)
		check("the socket", fmt.Sprintf("%s", conn.Messages()))
	}
	poller := client.Must(who.Poll("/ws/" + watch + "/poll"))(t)
	if id := client.Must(poller.Await("snapshot"))(t).Field("id"); id != watch {
		t.Errorf("a poll names the room %q", id)
	}
}

func TestNothingServedUnderAWatchOnlyIDHoldsTheRoomsID(t *testing.T) {
	s := server.Start(t)
	table := client.NewTable(t, s.URL, nil)
	watch, cy := watchIDOf(t, s.URL, table.ID), client.Must(client.NewGuest(s.URL))(t)
	live := client.Must(cy.Join(watch))(t)
	client.Check(t, table.Players[0].Send(client.Object{"type": "chat", "text": "Come to /r/" + table.ID}))
	if said := client.Must(live.Await("chat"))(t).Field("text"); said != "Come to /r/"+watch {
		t.Errorf("a pasted link arrives as %q", said)
	}
	table.Play(quickWin...)

	keepsSecrets(t, cy, watch, table.ID)
	keepsSecrets(t, table.Guests[0], watch, table.ID)
	if get(t, cy, "/w/"+watch+"/qr.svg").Body == get(t, cy, "/w/"+table.ID+"/qr.svg").Body {
		t.Error("the QR code holds the room's id")
	}
	s.Restart()
	keepsSecrets(t, cy, watch, table.ID)
	if again := watchIDOf(t, s.URL, table.ID); again != watch {
		t.Errorf("after a restart the id is %s, and was %s", again, watch)
	}
}

func TestAWatchOnlyIDLeadsToNoSeat(t *testing.T) {
	s := server.Start(t)
	cy := client.Must(client.NewGuest(s.URL))(t)
	room := client.Must(client.Must(client.NewGuest(s.URL))(t).NewRoom(nil))(t)
	watch := watchIDOf(t, s.URL, room)
	conn := client.Must(cy.Join(watch))(t)
	for _, kind := range []string{"sit", "bot", "unseat", "queue", "askSeat", "carry"} {
		client.Check(t, conn.Send(client.Object{"type": kind, "side": "e", "name": "Cy", "level": 1}))
		_, err := conn.Await("seated")
		if refused, _ := errors.AsType[*client.Refusal](err); refused == nil || !strings.Contains(refused.Message, "watching only") {
			t.Errorf("%s: %v", kind, err)
		}
	}
	if answer := client.Must(cy.Do("POST", "/r/"+watch+"/sit", nil))(t); answer.Status != http.StatusForbidden {
		t.Errorf("the form for a seat answers %d", answer.Status)
	}
	for _, path := range []string{"/w/" + strings.Repeat("a", len(watch)), "/api/parties/" + watch} {
		if status := get(t, cy, path).Status; status != http.StatusNotFound {
			t.Errorf("%s answers %d", path, status)
		}
	}
	client.Check(t, conn.Send(client.Object{"type": "chat", "text": "Hello"}))
	if line := client.Must(conn.Await("chat"))(t); line.Field("from") != client.Must(cy.Snapshot(watch))(t).Field("me") {
		t.Errorf("a watcher cannot tell their own line: %s", line)
	}
}

func TestAWatchOnlyLinkWorksFromABackupAndCanBeDeleted(t *testing.T) {
	live, restored := server.Start(t), t.TempDir()
	table := client.NewTable(t, live.URL, nil)
	table.Play(quickWin...)
	watch := watchIDOf(t, live.URL, table.ID)
	if said, complaint, status := server.Run(t, "backup", "-data", live.Data, filepath.Join(restored, "siam.db")); status != 0 {
		t.Fatal(said, complaint)
	}
	cy := client.Guest{URL: server.StartWith(t, server.Config{Data: restored}).URL}
	if answer := client.Must(cy.Do("POST", "/api/rooms/"+watch+"/games/1/record", "nonsense"))(t); answer.Status != http.StatusBadRequest {
		t.Errorf("the analysis board's export is not even read: %v", answer)
	}
	client.Must(cy.Snapshot(watch))(t)
	if said, complaint, _ := server.Run(t, "delete", "-data", live.Data, live.URL+"/embed/"+watch); !strings.Contains(said, "Deleted "+table.ID) {
		t.Error(said, complaint)
	}
}

// startParty has a round robin of four play its first two games.
func startParty(t *testing.T, url string) (host partygoer.Visitor, guests []partygoer.Visitor, games []partygoer.Game) {
	t.Helper()
	host, _ = partygoer.Open(t, url)
	for _, name := range []string{"Ada", "Bo", "Cy", "Di"} {
		guests = append(guests, host.Bring(name))
	}
	host.Start("roundRobin")
	return host, guests, playRound(t, guests)
}

// playRound starts the games that are called, and makes the first moves, which have a deadline.
func playRound(t *testing.T, guests []partygoer.Visitor) []partygoer.Game {
	t.Helper()
	for _, guest := range guests {
		game, _ := guest.Await("a call", func(s partygoer.State) bool {
			game, _ := s.Mine()
			return game.Stage == "called"
		}).Mine()
		guest.Command("ready", "game", game.ID)
	}
	games := guests[0].Await("two games", func(s partygoer.State) bool { return s.Playing(2) }).Games
	for _, game := range games {
		for i, side := range []string{"e", "r"} {
			client.Check(t, client.Must(guests[game.Players[side]-1].Join(game.Room))(t).Move(quickWin[i]))
		}
	}
	return games
}

// resign ends a party's game, which its elephants lose.
func resign(t *testing.T, guests []partygoer.Visitor, game partygoer.Game) {
	t.Helper()
	conn := client.Must(guests[game.Players["e"]-1].Join(game.Room))(t)
	client.Check(t, conn.Send(client.Object{"type": "resign"}))
	client.Must(conn.Await("ended"))(t)
}

func TestAPartysGameDoesNotRevealItsParty(t *testing.T) {
	s := server.Start(t)
	host, guests, games := startParty(t, s.URL)
	resign(t, guests, games[0])
	keepsSecrets(t, client.Guest{URL: s.URL}, watchIDOf(t, s.URL, games[0].Room), host.Party, games[0].Room, games[1].Room)
}
