package party

import (
	"context"
	"fmt"
	"net/netip"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/refusal"
	"siam/hub/internal/sheet"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// CSV returns the standings of a tournament by its number. For 0, they are the ones on show.
// They are for a spreadsheet that is set to a language or, for nil, for programs.
func (g *Registry) CSV(ctx context.Context, id string, from netip.Addr, number int, lang *text.Lang) (sheet.File, error) {
	var file sheet.File
	err := g.read(ctx, id, from, func(p *party) error {
		state, t := p.lobby, p.lobby.Current
		if number < 0 || number > len(state.Tournaments) {
			return refusal.NotFound.Saying("partyrefusal.noTournament")
		} else if number > 0 {
			t = state.Tournaments[number-1]
		}
		rows, order := state.Standings(t)
		name := func(id int) string { return state.Member(lobby.MemberID(id)).Name }
		if lang == nil {
			file = sheet.File{Name: fmt.Sprintf("siam-%s-standings.csv", id), CSV: ranking.CSV(rows, order, name)}
			return nil
		}
		file = sheet.File{Name: fileName(*lang, state.Title, t), CSV: sheet.CSV(*lang, ranking.Table(rows, order, wording(*lang, t, name)))}
		return nil
	})
	return file, err
}

func wording(lang text.Lang, t *lobby.Tournament, name func(int) string) ranking.Wording {
	rounds := 0
	if t != nil {
		rounds = len(t.Bracket())
	}
	return ranking.Wording{
		Heading: func(column string) string { return lang.T("sheet.column." + column) },
		Name:    name,
		Round: func(round int) sheet.Cell {
			if round > rounds {
				return sheet.Text(lang.T("sheet.champion"))
			}
			return sheet.Text(lang.T("sheet.round", "n", 2<<(rounds-round)))
		},
	}
}

// fileName is such as "siam-chess-club-tournament-2-knockout.csv".
func fileName(lang text.Lang, title string, t *lobby.Tournament) string {
	what := lang.T("party.freePlay")
	if t != nil {
		what = lang.T("sheet.tournament", "n", t.Number) + " " + lang.T("party.format."+string(t.Format))
	}
	return wire.Slug("siam "+title+" "+what) + ".csv"
}
