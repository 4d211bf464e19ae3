package party

import (
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/party/lobby"
)

func TestComputersPastTheirBudgetPlayOnlyForSomeone(t *testing.T) {
	for _, within := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			v := newVenue(t, 0)
			for range manyComputers {
				v.must(v.act("host", lobby.Command{Type: "bot", Level: 1}))
			}
			_, err := v.parties.Act(t.Context(), v.id, "host", begin(lobby.Arena), func(int) bool { return within })
			v.must(err)
			synctest.Wait()
			v.must(v.parties.Do(t.Context(), v.id, func(p *party) error {
				if len(p.rooms) > 0 != within {
					t.Errorf("within the budget %t: %d rooms were opened", within, len(p.rooms))
				}
				return nil
			}))
			if writes := v.writesIn(20 * time.Second); writes > 0 != within {
				t.Errorf("within the budget %t: %d writes with nobody there", within, writes)
			}
			v.connect("wall")
			v.writesIn(time.Second)
			if v.writesIn(20*time.Second) == 0 {
				t.Error("it does not go on for a listener")
			}
		})
	}
}
