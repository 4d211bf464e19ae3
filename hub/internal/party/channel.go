package party

import (
	"context"
	"net/netip"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/watch"
)

// RunningGames lists what a party's channel can show to a viewer who follows a member, or nobody for 0.
func (g *Registry) RunningGames(ctx context.Context, id string, from netip.Addr, followed lobby.MemberID) ([]watch.Game, error) {
	var games []watch.Game
	err := g.read(ctx, id, from, func(p *party) error {
		now := p.config.Clock.Now()
		for _, m := range p.lobby.Live {
			r := p.rooms[m.ID]
			if r == nil || r.view == nil || !r.view.Playing() {
				continue
			}
			b := board{Position: r.view.Game.Position(), Rules: r.view.Game.Rules, Clock: r.view.Clock(now)}
			running := watch.Game{Room: m.Room, Appeal: tension(b, r.view.Setup.Control != nil)}
			if m.Players[0] == followed || m.Players[1] == followed {
				running.Claim = watch.Followed
			} else if m.ID == p.lobby.Pinned() {
				running.Claim = watch.Pinned
			}
			games = append(games, running)
		}
		return nil
	})
	return games, err
}

// Player is a member whom a viewer can follow.
type Player struct {
	ID   lobby.MemberID
	Name string
}

// Players returns a party's title, and its members who have not left, in the order in which they came.
func (g *Registry) Players(ctx context.Context, id string) (title string, players []Player, err error) {
	err = g.Do(ctx, id, func(p *party) error {
		title = p.lobby.Title
		for _, m := range p.lobby.Members {
			if !m.Gone {
				players = append(players, Player{m.ID, m.Name})
			}
		}
		return nil
	})
	return title, players, err
}

// PlayersIn returns the members who play or played in one of a party's rooms, by side.
func (g *Registry) PlayersIn(ctx context.Context, id, room string) (members [2]lobby.MemberID, err error) {
	err = g.Do(ctx, id, func(p *party) error {
		for _, m := range p.lobby.Matches {
			if m.Room == room {
				members = m.Players
			}
		}
		return nil
	})
	return members, err
}
