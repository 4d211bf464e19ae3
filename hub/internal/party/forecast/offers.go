package forecast

import (
	"math/bits"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
)

// Offer is a tournament that ends in time.
type Offer struct {
	Settings lobby.Settings
	Forecast
}

// offeredClocks are tried in turn, slowest first.
var offeredClocks = []table.Control{clock(20, 10), clock(10, 5), clock(5, 3), clock(3, 2), clock(2, 1), clock(1, 1)}

// comfortable is the fastest clock that is offered for the sake of more games. Faster ones are a last resort.
var comfortable = clock(3, 2)

func clock(minutes, seconds int64) table.Control {
	return table.Control{InitialMs: minutes * 60_000, IncrementMs: seconds * 1000}
}

const (
	// leeway is the time that a host has to take an offer and start.
	leeway = time.Minute
	// A timed format is offered if it gives everyone a game, and on the slowest clock that gives them enoughGames.
	enoughGames = 4
)

// Offers returns, for each format that can end by a time, the fullest tournament
// that does. The rules and the other switches are those of like.
func (f *Forecaster) Offers(like lobby.Settings, crowd Crowd, now, by time.Time) []Offer {
	now = now.Add(leeway)
	var offers []Offer
	for _, format := range []lobby.Format{lobby.Swiss, lobby.RoundRobin, lobby.Knockout, lobby.Arena, lobby.WinnerStays} {
		for _, settings := range candidates(like, format, crowd.Size(), by.Truncate(time.Minute).Sub(now)) {
			forecast, wanted := f.before(settings, crowd, by.Sub(now)), 0
			if format.Timed() {
				wanted = 1
				if settings.Clock.InitialMs > comfortable.InitialMs {
					wanted = enoughGames
				}
			}
			if !forecast.EndsBy(now).After(by) && forecast.FewestGames >= wanted {
				offers = append(offers, Offer{settings, forecast})
				break
			}
		}
	}
	return offers
}

// candidates lists the tournaments of a format, best first: more games before
// more time, but none on a clock faster than comfortable while another fits.
func candidates(like lobby.Settings, format lobby.Format, players int, within time.Duration) []lobby.Settings {
	var easy, hurried []lobby.Settings
	for _, shape := range shapes(format, players, within) {
		for _, control := range offeredClocks {
			s := like
			s.Format, s.Clock, s.Games, s.Rounds, s.Minutes = format, &control, shape.Games, shape.Rounds, shape.Minutes
			s.HardStop = like.HardStop || format.Timed()
			if control.InitialMs >= comfortable.InitialMs {
				easy = append(easy, s)
			} else if s.Games < 2 {
				hurried = append(hurried, s)
			}
		}
	}
	return append(easy, hurried...)
}

// shapes lists the lengths that a format may have, longest first.
func shapes(format lobby.Format, players int, within time.Duration) (list []lobby.Settings) {
	switch minutes := int(within.Minutes()); {
	case format.Timed() && minutes > 0:
		if minutes > lobby.UsualMinutes {
			minutes -= minutes % 5
		}
		return []lobby.Settings{{Minutes: min(minutes, lobby.MaxMinutes)}}
	case format == lobby.RoundRobin, format == lobby.Knockout:
		return []lobby.Settings{{Games: 2}, {Games: 1}}
	case format == lobby.Swiss && players >= lobby.MinSwiss:
		const fewestRounds = 3
		for rounds := SwissRounds(players); rounds >= fewestRounds; rounds-- {
			list = append(list, lobby.Settings{Rounds: rounds, Games: 1})
		}
	}
	return list
}

// SwissRounds returns a good length for a Swiss: one round more than it takes to leave one player unbeaten.
func SwissRounds(players int) int { return min(bits.Len(uint(players-1))+1, players-1) }
