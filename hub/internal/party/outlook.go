package party

import (
	"context"
	"maps"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/forecast"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/wire"
)

// revisionPause is how long a forecast stands while its tournament keeps its shape.
const revisionPause = 30 * time.Second

// outlook is when the running tournament is expected to end.
type outlook struct {
	shown   *forecastField // nil unless a tournament runs
	shape   shape
	revised time.Time
	// lasted holds, by match, the length of each game that ended since the party was loaded.
	lasted map[int]time.Duration
}

// shape is what, when it changes, has a forecast revised at once.
type shape struct {
	number, lastRound int
	held              bool
	ends              int64
}

// forecastField is the "forecast" of a party's message. A tournament that is held has no end, only a length.
type forecastField struct {
	EndsBy int64 `json:"endsBy,omitzero"`
	LeftMs int64 `json:"leftMs,omitzero"`
}

// note keeps the length of a game that is over.
func (o *outlook) note(m *lobby.Match, view *room.View) {
	if view.Game.Result == nil {
		return
	}
	if o.lasted == nil {
		o.lasted = map[int]time.Duration{}
	}
	o.lasted[m.ID] = timeUsed(view, view.Game.Ended)
	delete(o.lasted, m.ID-lobby.MaxMembers)
}

// timeUsed reads a game's length from its clocks, which leave out pauses and outages.
func timeUsed(view *room.View, now time.Time) time.Duration {
	control, left := view.Game.Control, view.Clock(now)
	if control == nil || left == nil {
		return 0
	}
	// The first two moves of the players are free, and earn nothing.
	earned := int64(max(view.Game.Played()-2, 0)) * control[0].IncrementMs
	return time.Duration(control[0].InitialMs+control[1].InitialMs+earned-left.E-left.R) * time.Millisecond
}

// played returns the lengths of the party's latest games as they stand. It may be used on any goroutine.
func (p *party) played(now time.Time) forecast.Played {
	lasted := make(map[int]time.Duration, len(p.outlook.lasted))
	maps.Copy(lasted, p.outlook.lasted)
	for id, r := range p.rooms {
		if r.view != nil && r.view.Playing() {
			lasted[id] = timeUsed(r.view, now)
		}
	}
	return func(m *lobby.Match) (time.Duration, bool) {
		length, known := lasted[m.ID]
		return length, known
	}
}

// reviseForecast brings the forecast up to date, and returns when it is next due, or zero.
func (p *party) reviseForecast(now time.Time) time.Time {
	o, t := &p.outlook, p.lobby.Running()
	if t == nil {
		o.shown = nil
		return time.Time{}
	}
	is := shape{t.Number, t.LastRound(), t.IsHeld(), millis(t.Ends)}
	if !t.Format.HasRounds() {
		is.lastRound = 0
	}
	if age := now.Sub(o.revised); o.shown == nil || is != o.shape || age < 0 || age >= revisionPause {
		var before forecastField
		if o.shown != nil && is == o.shape {
			before = *o.shown
		}
		played := p.played(now)
		after := before.revised(forecast.New(p.lobby, played).During(p.lobby, played, now), is.held, now)
		p.audience.stale = p.audience.stale || after != before
		o.shown, o.shape, o.revised = &after, is, now
	}
	return o.revised.Add(revisionPause)
}

func (f forecastField) revised(left forecast.Length, held bool, now time.Time) forecastField {
	if !held {
		return forecastField{EndsBy: millis(left.Revise(time.UnixMilli(f.EndsBy), now))}
	}
	// Counted from a round time, the end is a round length.
	return forecastField{LeftMs: max(millis(left.Revise(time.UnixMilli(f.LeftMs), time.UnixMilli(0))), time.Minute.Milliseconds())}
}

// tendForecast keeps the forecast current for those who listen, and returns when to look again.
func (p *party) tendForecast(now time.Time) time.Time {
	if len(p.audience.listeners) == 0 {
		return time.Time{}
	}
	return p.reviseForecast(now)
}

// Plan is what would come of starting a tournament now.
type Plan struct {
	Players int
	// Refusal is why it would not start, and then there is no Forecast.
	Refusal  error
	Forecast *PlanField
	Offers   []PlanField
}

// PlanField is a tournament that has not begun, as the host's page is told of it.
type PlanField struct {
	Settings    wire.PartySettings `json:"settings"`
	Likely      int64              `json:"likely"`
	EndsBy      int64              `json:"endsBy"`
	Exact       bool               `json:"exact,omitzero"`
	FewestGames int                `json:"fewestGames"`
	MostGames   int                `json:"mostGames"`
}

// Plan forecasts a tournament for a host, and changes nothing. Unless by is zero, it offers others that end by then.
func (g *Registry) Plan(ctx context.Context, id string, who guest.ID, asked wire.PartySettings, by time.Time) (Plan, error) {
	var (
		plan     Plan
		state    *lobby.Lobby
		played   forecast.Played
		crowd    forecast.Crowd
		settings lobby.Settings
	)
	now := g.config.Clock.Now()
	err := g.Do(ctx, id, func(p *party) error {
		if !p.isHost(who) {
			return refusal.NotAllowed.Saying("partyrefusal.hostOnly")
		}
		moment := p.moment(now)
		moment.Caller = p.config.People.Of(who)
		_, plan.Refusal = p.lobby.Decide(p.lobby.Knows(moment.Caller), lobby.Command{Type: "start", Settings: &asked}, moment)
		var entrants []*lobby.Member
		settings, entrants = p.lobby.Planned(asked, moment)
		for _, m := range entrants {
			crowd.Add(m)
		}
		state, played = p.lobby, p.played(now)
		return nil
	})
	if plan.Players = crowd.Size(); err != nil || plan.Players < 2 {
		return plan, err
	}

	// A committed lobby never changes, so the party need not wait for the rest.
	if plan.Refusal == nil {
		plan.Refusal = g.config.checkFairStart(ctx, settings)
	}
	forecaster := forecast.New(state, played)
	field := func(s lobby.Settings, f forecast.Forecast) PlanField {
		return PlanField{s.Wire(), millis(f.LikelyEnd(now)), millis(f.EndsBy(now)), f.Exact, f.FewestGames, f.MostGames}
	}
	if plan.Refusal == nil {
		plan.Forecast = new(field(settings, forecaster.Before(settings, crowd)))
	}
	if !by.IsZero() {
		for _, offer := range forecaster.Offers(settings, crowd, now, by) {
			plan.Offers = append(plan.Offers, field(offer.Settings, offer.Forecast))
		}
	}
	return plan, nil
}
