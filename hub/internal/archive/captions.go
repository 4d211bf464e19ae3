package archive

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"siam/hub/internal/party"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/picture"
	"siam/hub/internal/store"
	"siam/views"
	"siam/views/text"
)

// HomeScene is what the preview of the home page shows.
func HomeScene(lang text.Lang) picture.Scene {
	caption := picture.Caption{Title: "Siam", Note: lang.T("home.title")}
	return picture.Scene{Position: views.Showpiece().Position, Caption: caption}
}

// InvitationScene is a room as it stands, with its invitation for as long as a seat is free.
func (a *Archive) InvitationScene(ctx context.Context, id string, lang text.Lang) (picture.Scene, error) {
	r, err := a.room(ctx, id)
	if err != nil {
		return picture.Scene{}, err
	}
	scene, card := r.scene(), r.Room()
	if invitation, open := views.InvitationTo(SeatsOf(card), card.Rules, ClocksOf(card)); open && !card.Imported {
		if !picture.CanWrite(invitation.From) {
			invitation.From = ""
		}
		scene.Caption = picture.Caption{Title: invitation.Title(lang), Note: strings.Join(invitation.Terms(lang), "\n")}
	}
	return scene, nil
}

// PartyScene is what the preview of a party's link shows.
func (a *Archive) PartyScene(ctx context.Context, id string, lang text.Lang) (picture.Scene, error) {
	row, err := a.journal.Row(ctx, id, lobby.Kind)
	if errors.Is(err, store.ErrNotFound) {
		return picture.Scene{}, party.ErrNoParty
	} else if err != nil {
		return picture.Scene{}, err
	}
	if _, err := decode[lobby.Card](row.Head); err != nil {
		// A summary that could not be stored is still right.
		summary, err := party.Streams.Summarise(ctx, a.journal, id)
		if summary == nil {
			return picture.Scene{}, err
		}
		row.Head = summary.Head
	}
	card, err := decode[lobby.Card](row.Head)
	if !picture.CanWrite(card.Title) {
		card.Title = ""
	}
	note := lang.T("invitation.party", "n", card.Members)
	if card.Closed {
		note = lang.T("invitation.partyOver")
	}
	caption := picture.Caption{Title: cmp.Or(card.Title, lang.T("party.title")), Note: note}
	return picture.Scene{Position: views.Showpiece().Position, Caption: caption}, err
}
