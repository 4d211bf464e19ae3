package abuse

import (
	"bytes"
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func openDatabase(t *testing.T, s *server.Server) *sql.DB {
	return client.Must(sql.Open("sqlite", filepath.Join(s.Data, "siam.db")+"?_pragma=busy_timeout(30000)"))(t)
}

// spoil runs a statement on a server's database, as a failing disk might.
func spoil(t *testing.T, s *server.Server, statement string, args ...any) {
	t.Helper()
	db := openDatabase(t, s)
	if changed := client.Must(client.Must(db.Exec(statement, args...))(t).RowsAffected())(t); changed == 0 {
		t.Fatalf("%s changes nothing", statement)
	}
	client.Check(t, db.Close())
}

const spoilLastEvent = `UPDATE events SET data = x'7b00' WHERE id = (SELECT head FROM streams WHERE name = ?)`

// wantCommand runs siam, and checks its exit status and that it says some words.
func wantCommand(t *testing.T, status int, words []string, args ...string) {
	t.Helper()
	said, complaint, got := server.Run(t, args...)
	if got != status || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(said+complaint, word) }) {
		t.Fatalf("siam %v exits with %d and says %q %q, want %d and %q", args, got, said, complaint, status, words)
	}
}

func wantPage(t *testing.T, guest client.Guest, path string, status int, words ...string) {
	t.Helper()
	answer := client.Must(guest.Do(http.MethodGet, path, nil))(t)
	if answer.Status != status || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(answer.Body, word) }) {
		t.Fatalf("%s answers %d, want %d and %q:\n%.3000s", path, answer.Status, status, words, answer.Body)
	}
}

// signInAsOperator returns a client with the operator's cookie.
func signInAsOperator(t *testing.T, s *server.Server) client.Guest {
	t.Helper()
	said, _, _ := server.Run(t, "operator", "-data", s.Data)
	_, code, _ := strings.Cut(said, "/operator/link/")
	request := client.Must(http.NewRequest(http.MethodPost, s.URL+"/operator/link/"+strings.Fields(code)[0], nil))(t)
	request.Header.Set("Origin", s.URL)
	answer := client.Must(http.DefaultTransport.RoundTrip(request))(t)
	client.Check(t, answer.Body.Close())
	var cookies []string
	for _, cookie := range answer.Cookies() {
		cookies = append(cookies, cookie.Name+"="+cookie.Value)
	}
	return client.Guest{URL: s.URL, Header: http.Header{"Origin": {s.URL}, "Cookie": {strings.Join(cookies, "; ")}}}
}

func TestOneDamagedRoomHidesNoOther(t *testing.T) {
	s := startCapped(t)
	ada, bo := guestFrom(t, s, 1), guestFrom(t, s, 2)
	open := func(clock client.Object) (id string, players [2]*client.Conn) {
		id = client.Must(ada.NewRoom(client.Object{"listed": true, "clock": clock}))(t)
		for side, guest := range []client.Guest{ada, bo} {
			players[side] = client.Must(guest.Join(id))(t)
			client.Check(t, players[side].Sit([]string{"e", "r"}[side], []string{"Ada", "Bo"}[side]))
		}
		for side, move := range []string{"@a1N", "@e5S"} {
			client.Must(players[side].AwaitState("its turn", func(s client.State) bool { return len(s.Moves) == side }))(t)
			client.Check(t, players[side].Move(move))
		}
		return id, players
	}
	ticking := client.Object{"initialMs": 900_000} // which has a room loaded at start-up
	event, _ := open(ticking)
	both, _ := open(ticking)
	whole, _ := open(ticking)
	summary, _ := open(nil)
	part, players := open(nil)
	for _, step := range []struct {
		side    int
		message client.Object
		event   string
	}{
		{0, client.Object{"type": "resign"}, "ended"},
		{0, client.Object{"type": "offer", "kind": "rematch"}, "offered"},
		{1, client.Object{"type": "accept", "kind": "rematch"}, "newGame"},
	} {
		client.Check(t, players[step.side].Send(step.message))
		client.Must(players[1].Await(step.event))(t)
	}
	s.Stop()
	spoil(t, s, spoilLastEvent, event)
	spoil(t, s, spoilLastEvent, both)
	spoil(t, s, `UPDATE streams SET summary = x'7b00' WHERE name IN (?, ?)`, summary, both)
	spoil(t, s, `UPDATE parts SET summary = CAST('{}' AS BLOB)`)
	damaged := []string{event, both, summary, part}
	wantCommand(t, 1, append(damaged, "read: 5. Damaged: 4."), "check", "-data", s.Data)
	backup := filepath.Join(t.TempDir(), "siam.db")
	wantCommand(t, 1, append(damaged, "backup is written"), "backup", "-data", s.Data, backup)
	wantCommand(t, 1, damaged, "check", "-data", filepath.Dir(backup))

	db := openDatabase(t, s)
	length := func() (events int) {
		client.Check(t, db.QueryRow(`SELECT length FROM streams WHERE name = ?`, whole).Scan(&events))
		return events
	}
	stopped := length()
	s.Restart()
	capMemory(t, s)
	wait.For(t, "a whole room to wake and make up for the outage", func() bool { return length() > stopped })
	client.Check(t, db.Close())
	wantPage(t, from(s, 3), "/", http.StatusOK, whole, summary)
	wantPage(t, ada, "/games", http.StatusOK, whole, summary, part+"/games/1")
	wantPage(t, from(s, 3), "/api/tv", http.StatusOK, `"watch"`)
	operator := signInAsOperator(t, s)
	wantPage(t, operator, "/operator", http.StatusOK, whole, summary)
	wantPage(t, operator, "/operator/backup", http.StatusOK, "SQLite")
	wait.For(t, "the log to speak of the backup", func() bool { return strings.Contains(s.Log(), "a backup holds damaged data") })
	wait.For(t, "the log to name each", func() bool {
		return !slices.ContainsFunc(damaged, func(id string) bool { return !strings.Contains(s.Log(), id+" is damaged") })
	})
	wantPage(t, ada, "/r/"+event, http.StatusServiceUnavailable, "room is damaged")
	wantPage(t, ada, "/api/rooms/"+both, http.StatusServiceUnavailable, "room is damaged")
	client.Check(t, client.Must(ada.Join(whole))(t).Move("@b1N"))

	wantCommand(t, 0, []string{event, both}, "salvage", "-data", s.Data, filepath.Join(t.TempDir(), "salvaged"))
	wantCommand(t, 0, []string{"Damaged: 0."}, "check", "-data", s.Data)
	for id, moves := range map[string]int{event: 2, both: 1} {
		wait.For(t, "the mended room to open", func() bool {
			conn, err := ada.Join(id)
			if err != nil {
				return false
			}
			defer conn.Close()
			return len(conn.State().Moves) >= moves // the spoilt event may have been a clockReset
		})
	}
}

func TestADamagedFileIsSalvagedIntoANewFolder(t *testing.T) {
	s := startCapped(t)
	first, second := client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil)
	first.Play("@a1N")
	second.Finish(1)
	s.Stop()
	const pageSize = 4096
	path := filepath.Join(s.Data, "siam.db")
	file := client.Must(os.ReadFile(path))(t)
	clear(file[bytes.LastIndex(file, []byte(`"kind":"ended"`))/pageSize*pageSize:][:pageSize])
	client.Check(t, os.WriteFile(path, file, 0o600))

	wantCommand(t, 1, []string{"the file is damaged", second.ID}, "check", "-data", s.Data)
	into := filepath.Join(t.TempDir(), "salvaged")
	wantCommand(t, 0, []string{second.ID, "Serve with -data " + into}, "salvage", "-data", s.Data, into)
	s.Data = into
	s.Restart()
	capMemory(t, s)
	client.Check(t, client.Must(first.Guests[1].Join(first.ID))(t).Move("@e5S"))
	if got, want := client.Must(second.Guests[0].Join(second.ID))(t).State(), second.Players[0].State(); !slices.Equal(got.Moves, want.Moves) || got.Result == nil {
		t.Errorf("the salvaged game has %d moves and the result %v, want %d and one", len(got.Moves), got.Result, len(want.Moves))
	}
}

func TestADatabaseOfZeroBytesIsRefusedByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "siam.db")
	client.Check(t, os.WriteFile(path, nil, 0o600))
	wantCommand(t, 1, []string{path + " is empty"}, "-addr", "127.0.0.1:0", "-data", filepath.Dir(path))
}

func TestAKillDuringTheFirstStartLeavesAFolderThatOpens(t *testing.T) {
	for _, made := range []string{"siam.lock", "siam.db*", "siam.db"} {
		dir := t.TempDir()
		first := server.Command(client.Must(server.Binary())(t), "-addr", "127.0.0.1:0", "-data", dir)
		client.Check(t, first.Start())
		wait.For(t, made, func() bool {
			found, _ := filepath.Glob(filepath.Join(dir, made))
			return len(found) > 0
		})
		client.Check(t, first.Process.Kill())
		_ = first.Wait()
		s := server.StartWith(t, server.Config{Data: dir})
		client.Must(client.Guest{URL: s.URL}.NewRoom(nil))(t)
	}
}

func TestATournamentGoesOnWithoutALostRoom(t *testing.T) {
	live := func(t *testing.T, s *server.Server, room string) {
		wantCommand(t, 0, nil, "delete", "-data", s.Data, room)
	}
	for name, test := range map[string]struct {
		format string
		lose   func(t *testing.T, s *server.Server, room string)
	}{
		"deleted from a round robin": {"roundRobin", live},
		"deleted from an arena":      {"arena", live},
		"deleted from a knockout by the operator": {"knockout", func(t *testing.T, s *server.Server, room string) {
			_, err := signInAsOperator(t, s).Do(http.MethodPost, "/operator/rooms/"+room+"/delete", nil)
			client.Check(t, err)
		}},
		"deleted from a Swiss while the server is down": {"swiss", func(t *testing.T, s *server.Server, room string) {
			s.Kill()
			live(t, s, room)
			s.Restart()
		}},
		"damaged": {"roundRobin", func(t *testing.T, s *server.Server, room string) {
			s.Stop()
			spoil(t, s, spoilLastEvent, room)
			s.Restart()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := startCapped(t)
			host, _ := partygoer.Open(t, s.URL)
			var guests []partygoer.Visitor
			for _, name := range []string{"Ada", "Bo", "Cy", "Di"} {
				guests = append(guests, host.Bring(name))
			}
			host.Command("start", "settings", client.Object{"format": test.format, "minutes": 30, "rounds": 2, "clock": client.Object{"initialMs": 600_000}})
			for _, guest := range guests {
				guest.Await("a call", func(s partygoer.State) bool { game, _ := s.Mine(); return game.ID != 0 })
				guest.Command("ready")
			}
			games := host.Await("two games", func(s partygoer.State) bool { return s.Playing(2) }).Games
			lost, other := games[0], games[1]
			test.lose(t, s, lost.Room)
			capMemory(t, s)
			goesOn := func(what string, holds func([]partygoer.Game) bool) {
				host.Await(what, func(s partygoer.State) bool {
					_, _ = host.Try("hold", "on", false) // a restart makes it wait for its guests
					return holds(s.Games)
				})
			}
			goesOn("the lost game to end", func(games []partygoer.Game) bool {
				return !slices.ContainsFunc(games, func(g partygoer.Game) bool { return g.ID == lost.ID })
			})
			host.Command("correct", "game", other.ID, "outcome", "e")
			goesOn("new pairings", func(games []partygoer.Game) bool {
				return slices.ContainsFunc(games, func(g partygoer.Game) bool { return g.ID > max(lost.ID, other.ID) })
			})

			s.Restart()
			capMemory(t, s)
			host.State()
			status := http.StatusNotFound
			if name == "damaged" {
				status = http.StatusServiceUnavailable
			}
			wantPage(t, host.Guest, "/api/rooms/"+lost.Room, status)
		})
	}
}

func TestAGameLeftUnfinishedGoesOnlyByItsOwnSetting(t *testing.T) {
	s := startCapped(t)
	left, moved, over := client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil), client.NewTable(t, s.URL, nil)
	left.Play("@a1N")
	moved.Play("@a1N", "@e5S")
	client.Check(t, over.Players[0].Send(client.Object{"type": "resign"}))
	client.Must(over.Players[0].Await("ended"))(t)
	s.Stop()
	// Both listings are old, and only one game has had a move since.
	spoil(t, s, `UPDATE streams SET changed = 1`)
	spoil(t, s, `UPDATE events SET data = CAST(json_set(CAST(data AS TEXT), '$.at', 1) AS BLOB) WHERE id = (SELECT head FROM streams WHERE name = ?)`, left.ID)
	sweep := func(sweeps int, flags ...string) {
		s.Args = flags
		s.Restart()
		capMemory(t, s)
		wait.For(t, "a sweep", func() bool { return strings.Count(s.Log(), "deleted old rooms") == sweeps })
	}
	anyone := client.Guest{URL: s.URL}
	sweep(1, "-keep-finished", "1ms")
	wantPage(t, anyone, "/api/rooms/"+over.ID, http.StatusNotFound)
	wantPage(t, anyone, "/api/rooms/"+left.ID, http.StatusOK)
	sweep(2, "-keep-unfinished", "30d")
	wantPage(t, anyone, "/api/rooms/"+left.ID, http.StatusNotFound)
	wantPage(t, anyone, "/api/rooms/"+moved.ID, http.StatusOK)
}
