package party

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/party/lobby"
)

var school, home = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")

// watchedArena opens another party from an address, and leaves a connection to its arena of computers.
func (v *venue) watchedArena(from netip.Addr, computers int, commands ...lobby.Command) string {
	id, _, err := v.parties.Open(v.t.Context(), "", "host")
	v.must(err)
	_, err = v.parties.Join(v.t.Context(), id, &phone{}, "host", With{From: from})
	v.must(err)
	for range computers {
		commands = append(commands, lobby.Command{Type: "bot", Level: 1})
	}
	for _, c := range append(commands, begin(lobby.Arena)) {
		c.From = from
		_, err := v.parties.Act(v.t.Context(), id, "host", c, nil)
		v.must(err)
	}
	synctest.Wait()
	return id
}

func (v *venue) wantRunning(id string, want int, why string) {
	v.t.Helper()
	synctest.Wait()
	running := 0
	v.must(v.parties.Do(v.t.Context(), id, func(p *party) error {
		for _, r := range p.rooms {
			if r.view.Playing() && !r.view.Game.Paused {
				running++
			}
		}
		return nil
	}))
	if running != want {
		v.t.Errorf("%s: %d games run, want %d", why, running, want)
	}
}

func TestAnAddressHasABudgetOfGamesBetweenComputers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 0)
		v.stop()
		v.paced = true
		v.start()
		first, second, third := v.watchedArena(school, 32), v.watchedArena(school, 32), v.watchedArena(school, 32)
		v.wantRunning(second, 16, "within the budget")
		v.wantRunning(third, 0, "past the budget")
		v.wantRunning(v.watchedArena(home, 32), 16, "at another address")
		time.Sleep(time.Minute)
		v.wantRunning(third, 0, "a minute later")

		_, err := v.parties.Act(t.Context(), first, "host", lobby.Command{Type: "close", From: school}, nil)
		v.must(err)
		time.Sleep(placePause + time.Second)
		v.wantRunning(third, 16, "once places are free")

		neighbours := v.watchedArena(school, 32, lobby.Command{Type: "join", Name: "Ada"})
		v.wantRunning(neighbours, 1, "with a guest, past the budget")
		for range maxComputerGames {
			neighbours = v.watchedArena(school, 4, lobby.Command{Type: "join", Name: "Ada"})
		}
		v.wantRunning(neighbours, 0, "past both budgets")

		v.stop()
		if held := v.parties.config.computerGames.running; len(held) > 0 {
			t.Errorf("parties that have left memory hold %v", held)
		}
		v.start()
	})
}

func TestAPartyThatIsWokenDrawsOnItsReadersAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 0)
		var parties []string
		for range 6 {
			parties = append(parties, v.watchedArena(school, 32))
		}
		v.stop()
		v.paced = true
		v.start()
		// As a party loads, it may take places that belong to no address, until those are gone too.
		for _, id := range parties[:5] {
			v.must(v.parties.Attend(t.Context(), id, school))
			synctest.Wait()
		}
		v.wantRunning(parties[4], 0, "past its reader's budget")
		v.must(v.parties.Attend(t.Context(), parties[5], home))
		v.wantRunning(parties[5], 16, "read from another address")
	})
}

func TestGamesBetweenComputersHaveNoBudgetWithLimitsOff(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 0)
		for range 3 {
			v.wantRunning(v.watchedArena(school, 32), 16, "with limits off")
		}
	})
}
