package watch

import (
	"testing"
	"time"
)

func TestAChannelChangesItsGameOnlyForAReason(t *testing.T) {
	listed := func(room string, tension float64, idle time.Duration) Game {
		return Game{Room: room, Appeal: Liveliness(tension, idle)}
	}
	for _, c := range []struct {
		name  string
		games []Game
		lead  float64
		want  string
	}{
		{"no game", nil, PartyLead, ""},
		{"the game has ended", []Game{{"quiet", 0.2, NoClaim}, {"tense", 0.4, NoClaim}}, PartyLead, "tense"},
		{"another is a little tenser", []Game{{"shown", 0.3, NoClaim}, {"tense", 0.5, NoClaim}}, PartyLead, "shown"},
		{"a rock is about to fall", []Game{{"shown", 0.3, NoClaim}, {"tense", 0.9, NoClaim}}, PartyLead, "tense"},
		{"the host pins one", []Game{{"shown", 1, NoClaim}, {"pinned", 0, Pinned}}, PartyLead, "pinned"},
		{"the followed player starts", []Game{{"shown", 1, Pinned}, {"mine", 0, Followed}}, PartyLead, "mine"},
		{"a listed player thinks", []Game{listed("shown", 0, 30*time.Second), listed("tense", 1, 0)}, ListedLead, "shown"},
		{"a listed game stalls", []Game{listed("shown", 1, 5*time.Minute), listed("fresh", 0, 0)}, ListedLead, "fresh"},
		{"every listed game is slow", []Game{listed("shown", 0, time.Hour), listed("slow", 1, 9*time.Minute)}, ListedLead, "shown"},
	} {
		if got, found := Choose(c.games, "shown", c.lead); got.Room != c.want || found != (c.want != "") {
			t.Errorf("%s: it shows %q, want %q", c.name, got.Room, c.want)
		}
	}
}
