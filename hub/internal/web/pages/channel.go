package pages

import (
	"fmt"
	"net/http"

	"siam/hub/internal/watch"
	"siam/hub/internal/web/reply"
	"siam/hub/internal/web/request"
	"siam/hub/internal/wire"
	"siam/views"
)

// Channel shows one game after another: the listed ones, or those of the party in the path.
func (h *Handlers) Channel(w http.ResponseWriter, r *request.Request) error {
	return h.sendChannel(w, r, views.Screen{Kind: views.ChannelScreen})
}

// ChannelStream is Channel for a streaming program.
func (h *Handlers) ChannelStream(w http.ResponseWriter, r *request.Request) error {
	screen, err := streamScreen(r)
	if err != nil {
		return err
	}
	return h.sendChannel(w, r, screen)
}

func (h *Handlers) sendChannel(w http.ResponseWriter, r *request.Request, screen views.Screen) (err error) {
	screen.Channel = &views.Channel{}
	if r.ID != "" {
		if screen.Channel, err = h.partyChannel(r); err != nil {
			return err
		}
	}
	return h.sendScreen(w, r, screen)
}

func (h *Handlers) partyChannel(r *request.Request) (*views.Channel, error) {
	followed, err := r.QueryNumber("follow", request.AnyNumber)
	if err != nil {
		return nil, err
	}
	title, players, err := h.Parties.Players(r.Context(), r.ID)
	subject := watch.Subject{Party: r.ID}
	channel := &views.Channel{Title: title, PartyWatchID: h.Watch.Of(subject)}
	if r.Framed {
		r.Mask = h.Watch.Mask(subject)
	} else if r.Mask == nil {
		channel.Party = r.ID
	}
	for _, player := range players {
		channel.Players = append(channel.Players, views.Followable{ID: int(player.ID), Name: player.Name})
		if int(player.ID) == followed {
			channel.Followed = channel.Players[len(channel.Players)-1]
		}
	}
	return channel, err
}

// LobbyOrChannel shows a party's lobby, or leads a watch-only id to the party's channel.
func (h *Handlers) LobbyOrChannel(w http.ResponseWriter, r *request.Request) error {
	if r.Mask != nil {
		return h.Found(w, r, "p", r.ID, "tv")
	}
	return h.Lobby(w, r)
}

// NextGame leads from a room to its party's channel, which with ?follow=SIDE follows that side's player.
func (h *Handlers) NextGame(w http.ResponseWriter, r *request.Request) error {
	view, err := h.Rooms.View(r.Context(), r.ID)
	if err != nil {
		return err
	}
	party, asked := view.Setup.Party, r.Query("follow")
	if party == "" {
		return h.Found(w, r, "tv")
	}
	if asked == nil {
		return h.Found(w, r, "p", party, "tv")
	}
	side, err := wire.ReadSide(*asked)
	if err != nil {
		return wire.Malformed("follow")
	}
	members, err := h.Parties.PlayersIn(r.Context(), party, r.ID)
	if err != nil {
		return err
	}
	return reply.Redirect(w, r, http.StatusFound, fmt.Sprint(h.Base.Path("p", party, "tv"), "?follow=", members[side]))
}
