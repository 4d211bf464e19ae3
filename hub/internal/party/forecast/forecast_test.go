package forecast

import (
	"fmt"
	"testing"
	"time"

	"siam/hub/internal/party/lobby"
)

var nine = time.Date(2027, 1, 8, 21, 0, 0, 0, time.UTC)

func unlearnt() *Forecaster { return New(lobby.New("party"), nil) }

// begun returns a club whose tournament has just started.
func begun(t *testing.T, s lobby.Settings, crowd Crowd, levels []int, tempo float64) *club {
	c := newClub(t, 1, &library{4, map[lesson]playedGame{}})
	c.fill(crowd, levels, tempo)
	c.do(host, lobby.Command{Type: "start", Settings: new(s.Wire())})
	return c
}

func (c *club) left() Length { return New(c.Lobby, c.played).During(c.Lobby, c.played, c.now) }

func TestEachPlayerGetsTheGamesForecast(t *testing.T) {
	for _, s := range []lobby.Settings{
		{Format: lobby.RoundRobin}, {Format: lobby.RoundRobin, Games: 2}, {Format: lobby.Knockout},
		{Format: lobby.Swiss, Rounds: 3}, {Format: lobby.Swiss, Rounds: 7, Games: 2},
	} {
		for _, crowd := range []Crowd{{0, 5}, {0, 8}} {
			s.Clock = &comfortable
			c, want := begun(t, s, crowd, []int{1}, 1), unlearnt().Before(s, crowd)
			c.runUntil(c.now.Add(time.Hour))
			rows, _ := c.Standings(c.Current)
			for _, row := range rows {
				if row.Games() < want.FewestGames || row.Games() > want.MostGames {
					t.Errorf("%s of %d: %d games, forecast %d to %d", s.Format, crowd.Size(), row.Games(), want.FewestGames, want.MostGames)
				}
			}
		}
	}
}

func TestTheForecastLearnsTheCrowdsPace(t *testing.T) {
	s, crowd := lobby.Settings{Format: lobby.RoundRobin, Clock: new(clock(10, 5))}, Crowd{Guests: 8}
	afterwards := func(levels []int, tempo float64) time.Duration {
		c := begun(t, s, crowd, levels, tempo)
		c.runUntil(c.now.Add(24 * time.Hour))
		return New(c.Lobby, c.played).Before(s, crowd).Likely
	}
	if quick, usual, slow := afterwards([]int{1}, .5), unlearnt().Before(s, crowd).Likely, afterwards([]int{3}, 1.5); quick > usual*2/3 || slow < usual*3/2 {
		t.Errorf("likely lengths: %v for a quick crowd, %v for one unknown, %v for a slow one", quick, usual, slow)
	}
}

func TestAHoldUsesUpNoneOfTheTournament(t *testing.T) {
	c := begun(t, lobby.Settings{Format: lobby.Arena, Minutes: 30, Clock: &comfortable, HardStop: true}, Crowd{Guests: 4}, []int{1}, 1)
	c.runUntil(c.now.Add(10 * time.Minute))
	c.do(host, lobby.Command{Type: "hold"})
	c.runUntil(c.now.Add(time.Hour))
	if left := c.left(); left != (Length{20 * time.Minute, 20 * time.Minute, true}) {
		t.Errorf("an arena has %+v left", left)
	}

	c = begun(t, lobby.Settings{Format: lobby.RoundRobin, Games: 2, Clock: &comfortable}, Crowd{Guests: 2}, []int{1}, 1)
	c.do(host, lobby.Command{Type: "hold"})
	c.runUntil(c.now.Add(time.Hour))
	if left := c.left(); len(c.Live) > 0 || left.Likely < 30*time.Second {
		t.Errorf("a tie with its second game to play has %+v left", left)
	}
}

func TestATournamentThatEveryoneLeftHasAForecast(t *testing.T) {
	for _, format := range []lobby.Format{lobby.Swiss, lobby.RoundRobin, lobby.Knockout, lobby.Arena, lobby.WinnerStays} {
		c := begun(t, lobby.Settings{Format: format, Rounds: 3, Minutes: 5, Clock: &comfortable}, Crowd{Guests: 5}, []int{1}, 1)
		c.do(host, lobby.Command{Type: "hold"})
		for _, m := range c.Members {
			if c.do(m.Guest, lobby.Command{Type: "leave"}); c.Running() != nil && (c.left().Most < 0 || c.left().Most > time.Hour) {
				t.Errorf("%s: %+v", format, c.left())
			}
		}
	}
}

func TestOffersEndInTimeAndWouldStart(t *testing.T) {
	for _, players := range []int{2, 7, 24} {
		for _, within := range []time.Duration{10 * time.Minute, 90 * time.Minute, 15 * time.Hour} {
			c := newClub(t, 1, nil)
			c.fill(Crowd{Guests: players}, []int{1}, 1)
			offers := unlearnt().Offers(lobby.Settings{}, Crowd{Guests: players}, nine, nine.Add(within))
			if len(offers) == 0 {
				t.Errorf("nothing for %d in %v", players, within)
			}
			for _, offer := range offers {
				_, err := c.Decide(host, lobby.Command{Type: "start", Settings: new(offer.Settings.Wire())}, c.moment())
				if err != nil || offer.Most > within || offer.FewestGames < 1 {
					t.Errorf("for %d in %v: %+v (%v)", players, within, offer, err)
				}
			}
		}
	}
}

func TestNothingIsOfferedWithoutTime(t *testing.T) {
	for _, within := range []time.Duration{-time.Hour, 0, 90 * time.Second} {
		if offers := unlearnt().Offers(lobby.Settings{}, Crowd{Guests: 8}, nine, nine.Add(within)); len(offers) > 0 {
			t.Errorf("in %v: %+v", within, offers)
		}
	}
}

func TestTheEndOnShowMovesOnlyForGoodReason(t *testing.T) {
	shown := nine.Add(time.Hour)
	for most, want := range map[time.Duration]string{58: "22:00", 62: "22:00", 50: "22:00", 71: "22:15", 41: "21:45", 7: "21:07"} {
		if got := (Length{Most: most * time.Minute}).Revise(shown, nine).Format("15:04"); got != want {
			t.Errorf("with %d minutes left: %s, want %s", most, got, want)
		}
	}
}

func BenchmarkOffers(b *testing.B) {
	for _, players := range []int{16, 200} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for b.Loop() {
				unlearnt().Offers(lobby.Settings{}, Crowd{Guests: players}, nine, nine.Add(time.Hour))
			}
		})
	}
}
