package protocol

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/e2e/internal/client"
	"siam/e2e/internal/proxy"
	"siam/e2e/internal/server"
	"siam/game"
)

func TestAMessageOver16KiBClosesTheConnection(t *testing.T) {
	ada := client.NewTable(t, server.Start(t).URL, nil).Players[game.Elephants]
	is(t, refusalOf(t, ada, strings.Repeat("x", 16<<10)).Field("code"), "bad_message")
	client.Check(t, ada.Send(strings.Repeat("x", 16<<10+1)))
	is(t, client.Must(ada.AwaitClose())(t), 1009)
}

func TestAFloodIsRefusedAndThenCutOff(t *testing.T) {
	table := client.NewTable(t, server.Start(t).URL, nil)
	ada, bo := table.Players[game.Elephants], table.Players[game.Rhinos]
	for range 30 {
		client.Check(t, ada.Send(`{"type":"chat","text":"spam"}`))
	}
	is(t, client.Must(ada.Await("error"))(t).Field("code"), "rate_limited")
	client.Check(t, client.Must(table.Guests[game.Elephants].Join(table.ID))(t).Move("@a1N"))

	for sent := 0; sent < 100_000 && bo.Send(`{"type":"ping"}`) == nil; {
		sent++
	}
	is(t, client.Must(bo.AwaitClose())(t), 1008)
}

func TestAFloodInShortBurstsIsCutOffToo(t *testing.T) {
	bo := client.NewTable(t, server.Start(t).URL, nil).Players[game.Rhinos]
	for sent := 1; sent < 5000 && bo.Send(`{"type":"ping"}`) == nil; sent++ {
		if sent%300 == 0 {
			time.Sleep(100 * time.Millisecond) // in which the rate allows a few more
		}
	}
	is(t, client.Must(bo.AwaitClose())(t), 1008)
}

func TestAClassOf150BehindOneAddressPlaysUnhindered(t *testing.T) {
	s := server.Start(t)
	var class errgroup.Group
	for range 75 {
		class.Go(func() error {
			var id string
			var pair [2]*client.Conn
			for i, side := range []string{"e", "r"} {
				pupil, err := client.NewGuest(s.URL)
				if err == nil && id == "" {
					id, err = pupil.NewRoom(nil)
				}
				if err == nil {
					err = pupil.Call("GET", "/r/"+id, nil, nil)
				}
				if err == nil {
					pair[i], err = pupil.Join(id + "?with=options,presence")
				}
				if err != nil {
					return err
				}
				defer pair[i].Close()
				if err := pair[i].Sit(side, "Pupil"); err != nil {
					return err
				}
				if err := pair[i].Send(`{"type":"chat","text":"hello"}`); err != nil {
					return err
				}
			}
			for ply, move := range elephantsWin {
				mover := pair[ply%2]
				if _, err := mover.AwaitState("their turn", func(s client.State) bool { return s.V == 4+ply }); err != nil {
					return err
				}
				if err := mover.Move(move); err != nil {
					return fmt.Errorf("%s: %w", move, err)
				}
			}
			return nil
		})
	}
	client.Check(t, class.Wait())
}

func TestAStalledSpectatorDelaysNobodyAndCatchesUp(t *testing.T) {
	s := server.Start(t, "-rate-limit=false")
	table := client.NewTable(t, s.URL, nil)
	network := proxy.Start(t, s.Addr)
	cy := newGuest(t, s).At(network.URL)
	stalled := client.Must(cy.Join(table.ID))(t)
	network.Stall(proxy.ToClient)

	// Its own errors, unread, fill every buffer on the way to the spectator.
	junk := `{"type":"` + strings.Repeat("<", 32) + `"}`
	for sent := 0; sent < 500_000 && stalled.Send(junk) == nil; {
		sent++
	}
	table.Play(elephantsWin...)
	network.Heal()
	client.Must(stalled.AwaitClose())(t)
	is(t, stalled.State().Result, "<nil>")

	back := client.Must(cy.Rejoin(table.ID, stalled.State()))(t)
	client.Must(back.Await("ended"))(t)
	is(t, back.Messages()[0].Type, "moved")
	is(t, back.State().Position, table.State().Position)
}
