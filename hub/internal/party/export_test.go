package party

import (
	"strings"
	"testing"
	"testing/synctest"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/wire"
	"siam/views/text"
)

func TestStandingsSuitTheHostsSpreadsheet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 2)
		v.must(v.act("host", lobby.Command{Type: "start", Settings: &wire.PartySettings{Format: "knockout", Clock: &wire.Control{InitialMs: 60_000}}}))
		v.must(v.act("host", lobby.Command{Type: "correct", Game: 1, Outcome: lobby.Draw}))
		v.must(v.act("host", lobby.Command{Type: "forfeit", Game: 2, Member: 2}))

		french, err := v.parties.CSV(t.Context(), v.id, home, 1, new(text.French))
		v.must(err)
		want := "\ufeffRang;Nom;Points;Parties;Victoires;Nulles;Défaites;Tour atteint\r\n1;Ada;1,5;2;1;1;0;Vainqueur\r\n2;Ada (2);0,5;2;0;1;1;Finale\r\n"
		if string(french.CSV) != want || french.Name != "siam-tournoi-1-elimination-directe.csv" {
			t.Errorf("in French: %s holds %q", french.Name, french.CSV)
		}

		plain, err := v.parties.CSV(t.Context(), v.id, home, 1, nil)
		v.must(err)
		if want := "\ufeffrank,name,points,games,wins,draws,losses,round\r\n1,Ada,1.5,2,1,1,0,2\r\n2,Ada (2),0.5,2,0,1,1,1\r\n"; string(plain.CSV) != want {
			t.Errorf("for programs: %q", plain.CSV)
		}
	})
}

func TestEveryColumnOfTheStandingsHasAHeading(t *testing.T) {
	for _, format := range []lobby.Format{lobby.Arena, lobby.WinnerStays, lobby.RoundRobin, lobby.Swiss, lobby.Knockout} {
		words := wording(text.English, nil, nil)
		ranking.Table(nil, format.Order(), ranking.Wording{Heading: func(column string) string {
			if strings.Contains(words.Heading(column), "sheet.") {
				t.Errorf("%s has no heading", column)
			}
			return ""
		}})
	}
}
