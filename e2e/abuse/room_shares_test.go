package abuse

import (
	"errors"
	"strings"
	"testing"

	"siam/e2e/internal/client"
)

func TestALoopOfOffersStrandsNoGame(t *testing.T) {
	t.Parallel()
	s := startCapped(t)
	table := client.NewTable(t, s.URL, nil)
	ada, bo := table.Players[0], table.Players[1]
	ask := func(c *client.Conn, request, kind, answer string) error {
		client.Check(t, c.Send(client.Object{"type": request, "kind": kind}))
		_, err := c.Await(answer)
		return err
	}
	client.Check(t, ask(ada, "offer", "pause", "offered"))
	client.Check(t, ask(bo, "accept", "pause", "paused"))

	// A new connection for each turn of the loop gets past the limit on one's messages.
	for i := 0; ; i++ {
		if i == 1000 {
			t.Fatal("the loop is never slowed")
		}
		loop := client.Must(table.Guests[0].Join(table.ID))(t)
		client.Check(t, ask(loop, "offer", "resume", "offered"))
		err := ask(loop, "decline", "resume", "declined")
		loop.Close()
		if refused, is := errors.AsType[*client.Refusal](err); is && refused.Code == "rate_limited" {
			break
		}
		client.Check(t, err)
	}
	client.Check(t, ask(bo, "accept", "resume", "resumed"))
	client.Check(t, ask(ada, "resign", "", "ended"))
}

func TestNobodyIsDroppedForTheSizeOfASnapshot(t *testing.T) {
	t.Parallel()
	s := startCapped(t, "-rate-limit=false")
	ada := guestFrom(t, s, 1)
	room := client.Must(ada.NewRoom(client.Object{"oneDevice": true}))(t)
	player := client.Must(ada.Join(room))(t)
	ask := func(request client.Object, answer string) {
		client.Check(t, player.Send(request))
		client.Must(player.Await(answer))(t)
	}
	for _, side := range []string{"e", "r"} {
		client.Check(t, player.Sit(side, strings.Repeat("🐘", 40)))
	}
	const games = 650
	for range games {
		ask(client.Object{"type": "resign"}, "ended")
		ask(client.Object{"type": "offer", "kind": "rematch"}, "newGame")
	}
	for range 200 {
		ask(client.Object{"type": "chat", "text": strings.Repeat("🦏", 300)}, "chat")
	}

	for with, listed := range map[string]int{"options,presence": games, "options,presence,recent": 20} {
		path := "/ws/" + room + "?with=" + with
		socket, poller := client.Must(ada.Dial(path, client.State{}))(t), client.Must(ada.Poll(strings.Replace(path, "?", "/poll?", 1)))(t)
		for _, await := range []func(...string) (client.Message, error){socket.Await, poller.Await} {
			first := client.Must(await("snapshot"))(t)
			var snapshot struct{ Games []struct{} }
			client.Check(t, first.Decode(&snapshot))
			if len(snapshot.Games) != listed || (len(first.Raw) > 512<<10) != (listed == games) {
				t.Errorf("with %s, a snapshot of %d bytes lists %d games", with, len(first.Raw), len(snapshot.Games))
			}
			client.Must(await("presence"))(t)
		}
	}
}
