// Package person tests one person with several browsers, through the protocol and the pages.
package person

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

func TestMain(m *testing.M) { browser.Main(m) }

const cutOff = 4401

func newGuest(t *testing.T, s *server.Server) client.Guest {
	t.Helper()
	return client.Must(client.NewGuest(s.URL))(t)
}

func wantRefusal(t *testing.T, err error, status int, words string) {
	t.Helper()
	if got, ok := errors.AsType[*client.Response](err); !ok || got.Status != status || !strings.Contains(got.Body, words) {
		t.Fatalf("got %v, want a %d that says %q", err, status, words)
	}
}

func wantRefused(t *testing.T, conn *client.Conn, request client.Object, code string) {
	t.Helper()
	client.Check(t, conn.Send(request))
	_, err := conn.Await("nothing")
	if got, ok := errors.AsType[*client.Refusal](err); !ok || got.Code != code {
		t.Fatalf("%v: got %v, want %s", request, err, code)
	}
}

func wantSeat(t *testing.T, g client.Guest, room, side string) {
	t.Helper()
	if got := client.Must(g.Snapshot(room))(t).Field("you"); got != side {
		t.Fatalf("the guest has the seat %q, want %q", got, side)
	}
}

func pageOf(t *testing.T, g client.Guest, path string) string {
	t.Helper()
	return client.Must(g.Do(http.MethodGet, path, nil))(t).Body
}

func TestJoinedTokensShareSeatsOnOpenSocketsAndAfterARestart(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	table, phone := client.NewTable(t, s.URL, nil), newGuest(t, s)
	ada, watching := table.Guests[0], client.Must(phone.Dial("/ws/"+table.ID+"?with=options,presence", client.State{}))(t)
	own := client.Must(phone.NewRoom(nil))(t)
	client.Check(t, client.Must(phone.Join(own))(t).Sit("r", "Ada"))
	client.Check(t, watching.Send(client.Object{"type": "chat", "text": "push b1"}))
	client.Must(watching.Await("chat"))(t)

	link := client.Must(ada.NewLink())(t)
	if len(link.Code) != 26 || link.ExpiresMs != 600_000 || link.URL != s.URL+"/link/"+link.Code {
		t.Errorf("the link is %+v", link)
	}
	if page := pageOf(t, phone, "/link/"+link.Code); !strings.Contains(page, ">Ada</bdi>") || strings.Contains(page, link.Code) {
		t.Errorf("the page must name Ada, and not hold the code: %s", page)
	}
	wantRefusal(t, ada.UseLink(link), http.StatusForbidden, "other browser")
	wantRefusal(t, client.Guest{URL: s.URL}.UseLink(link), http.StatusUnauthorized, "no_token")
	client.Check(t, phone.UseLink(link))
	wantRefusal(t, newGuest(t, s).UseLink(link), http.StatusNotFound, "has been used")

	if you := client.Must(watching.Await("you"))(t); you.Field("you") != "e" || you.Field("maker") != "true" || you.Field("aids") == "true" {
		t.Errorf("the joined socket is told %s", you)
	}
	if log := client.Must(watching.Await("chatLog"))(t); strings.Contains(log.String(), "push b1") {
		t.Errorf("a player still has the spectators' chat: %s", log)
	}
	client.Check(t, watching.Move("@b1N"))
	client.Must(table.Players[0].Await("moved"))(t)
	table.Play("@e5S", "b1b2N")
	wantRefused(t, client.Must(ada.Join(own))(t), client.Object{"type": "sit", "side": "e", "name": "Ada"}, "already_seated")

	s.Restart()
	for _, g := range []client.Guest{ada, phone} {
		wantSeat(t, g, table.ID, "e")
		wantSeat(t, g, own, "r")
		if games := pageOf(t, g, "/games"); strings.Count(games, `data-room="`+table.ID) != 1 || strings.Count(games, `data-room="`+own) != 1 {
			t.Errorf("My games must hold each room once: %s", games)
		}
	}
}

func TestASeatTakenInOneBrowserReachesTheOthersSocket(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	ada, phone, bo := newGuest(t, s), newGuest(t, s), newGuest(t, s)
	client.Check(t, ada.Add(phone))
	room := client.Must(bo.NewRoom(nil))(t)
	first, second, bos := client.Must(ada.Join(room))(t), client.Must(phone.Join(room))(t), client.Must(bo.Join(room))(t)
	client.Check(t, first.Sit("r", "Ada"))
	client.Check(t, bos.Sit("e", "Bo"))
	client.Check(t, bos.Move("@b1N"))
	client.Must(second.Await("moved"))(t)
	client.Check(t, second.Move("@e5S"))

	// An undo could not bring back a seat that had been moved to a third guest.
	wantRefused(t, second, client.Object{"type": "carry"}, "not_allowed")
	client.Check(t, second.Send(client.Object{"type": "resign"}))
	client.Must(second.Await("ended"))(t)
	replay := "/r/" + room + "/games/1"
	if mine := pageOf(t, phone, replay); mine != pageOf(t, ada, replay) || mine == pageOf(t, bo, replay) {
		t.Error("a replay must show both of Ada's browsers her side")
	}
}

func TestOpponentsAreJoinedOnlyAfterTheirGame(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	table, phone := client.NewTable(t, s.URL, nil), newGuest(t, s)
	table.Play("@b1N", "@e5S")
	client.Check(t, table.Guests[1].Add(phone))
	link := client.Must(table.Guests[0].NewLink())(t)
	wantRefusal(t, phone.UseLink(link), http.StatusForbidden, "opponents")

	client.Check(t, table.Players[0].Send(client.Object{"type": "resign"}))
	client.Must(table.Players[0].Await("ended"))(t)
	client.Check(t, phone.UseLink(link))
	wantRefused(t, table.Players[0], client.Object{"type": "offer", "kind": "rematch"}, "already_seated")
}

func TestAPersonHasOnePlaceInAParty(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	host, _ := partygoer.Open(t, s.URL)
	ada, double, bo, cy := host.Bring("Ada"), host.Bring("Ada again"), host.Bring("Bo"), host.Bring("Cy")
	phone := partygoer.Visit(t, s.URL, host.Party)
	client.Check(t, host.Add(cy.Guest))
	client.Check(t, double.Add(ada.Guest))
	client.Check(t, ada.Add(phone.Guest))
	phone.Command("join", "name", "A third Ada")
	cy.Start("roundRobin")

	var state struct {
		Members []struct {
			Name string
			Gone bool
		}
		You struct {
			Member int
			Host   bool
		}
	}
	for i, v := range []partygoer.Visitor{ada, double, phone, host} {
		client.Check(t, v.Call(http.MethodGet, "/api/parties/"+host.Party, nil, &state))
		if want := []int{1, 1, 1, 4}[i]; state.You.Member != want || state.You.Host != (want == 4) {
			t.Errorf("browser %d is %+v", i, state.You)
		}
	}
	for _, m := range state.Members {
		if strings.Contains(m.Name, "Ada") && m.Name != "Ada" && !m.Gone {
			t.Errorf("%s is still in the party", m.Name)
		}
	}

	link := client.Must(phone.NewLink())(t)
	wantRefusal(t, bo.UseLink(link), http.StatusForbidden, "tournament")
	cy.Command("finish")
	listening := client.Must(phone.Dial("/ws/parties/"+host.Party, client.State{}))(t)
	client.Check(t, newGuest(t, s).UseLink(link))
	client.Check(t, ada.CutOff(phone.Guest))
	if code := client.Must(listening.AwaitClose())(t); code != cutOff {
		t.Errorf("the party's socket closes with %d", code)
	}
}

func TestAStrangerCannotKeepWhatALinkGave(t *testing.T) {
	t.Parallel()
	s := server.Start(t)
	table, stranger, helper := client.NewTable(t, s.URL, nil), newGuest(t, s), newGuest(t, s)
	ada := table.Guests[0]
	kept := client.Must(ada.NewRecovery())(t)
	client.Check(t, stranger.Add(ada))
	client.Check(t, stranger.Add(helper))
	planted := client.Must(stranger.NewRecovery())(t)
	wantRefusal(t, newGuest(t, s).UseLink(kept), http.StatusNotFound, "cancelled")
	borrowed := client.Must(helper.Join(table.ID))(t)
	polling := client.Must(ada.Poll("/ws/" + table.ID + "/poll"))(t)
	client.Must(polling.Await("snapshot"))(t)

	client.Check(t, helper.CutOff(ada))
	wantRefusal(t, polling.Send(client.Object{"type": "resign"}), http.StatusUnauthorized, "bad_token")
	if code := client.Must(table.Players[0].AwaitClose())(t); code != cutOff {
		t.Errorf("the socket closes with %d", code)
	}
	_, err := ada.Snapshot(table.ID)
	wantRefusal(t, err, http.StatusUnauthorized, "bad_token")
	_, err = ada.NewLink()
	wantRefusal(t, err, http.StatusUnauthorized, "cut off")
	wantSeat(t, stranger, table.ID, "e")

	client.Check(t, ada.UndoJoin())
	wantRefused(t, borrowed, client.Object{"type": "resign"}, "not_seated")
	later, newPhone := newGuest(t, s), newGuest(t, s)
	client.Check(t, later.UseLink(planted))
	client.Check(t, newPhone.UseLink(kept))
	for g, side := range map[*client.Guest]string{&ada: "e", &newPhone: "e", &stranger: "", &helper: "", &later: ""} {
		wantSeat(t, *g, table.ID, side)
	}

	s.Stop()
	stored := s.Log()
	for _, file := range client.Must(filepath.Glob(filepath.Join(s.Data, "*")))(t) {
		stored += string(client.Must(os.ReadFile(file))(t))
	}
	if !strings.Contains(stored, table.ID) || strings.Contains(stored, kept.Code) || strings.Contains(stored, planted.Code) {
		t.Error("the log and the database must hold the room and no code")
	}
}
