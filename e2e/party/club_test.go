package party_test

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
)

// club scripts the members of a `siam party`, and keeps books of its own from the games that it plays.
type club struct {
	t      *testing.T
	server *server.Server
	host   partygoer.Visitor
	names  map[int]string
	phones map[int]partygoer.Visitor // of the members whom the present address knows
	conns  []*client.Conn
	played [][]clubGame // by tournament
}

// clubGame has a round only in a knockout.
type clubGame struct {
	id, round, winner, loser int
	winnerSide, room         string
}

// restart kills the server and runs the same command again. At a new address, no browser has its cookies.
func (c *club) restart(newAddress bool) {
	if newAddress {
		c.server.Addr = server.Addr(c.t)
		c.server.URL = "http://" + c.server.Addr
		clear(c.phones)
	}
	c.server.Restart()
	party := c.host.Party
	c.host = hostOf(c.t, c.server)
	equal(c.t, "the party", c.host.Party, party)
}

// arrive has members open the lobby. Those whom it does not know pick their name, and the host approves.
func (c *club) arrive(members []int) {
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
	for _, id := range members {
		if _, known := c.phones[id]; !known {
			c.phones[id] = partygoer.Visit(c.t, c.server.URL, c.host.Party)
			c.phones[id].Command("claim", "member", id)
		}
	}
	var seen struct {
		You struct{ Claims []struct{ ID int } }
	}
	client.Check(c.t, c.host.Call(http.MethodGet, "/api/parties/"+c.host.Party, nil, &seen))
	for _, claim := range seen.You.Claims {
		c.host.Command("approve", "claim", claim.ID)
	}
	for _, id := range members {
		conn := client.Must(c.phones[id].Dial("/ws/parties/"+c.host.Party+"?with=changes", client.State{}))(c.t)
		client.Must(conn.Await("party"))(c.t)
		c.t.Cleanup(conn.Close)
		c.conns = append(c.conns, conn)
		equal(c.t, "a member's place", c.phones[id].State().You.Member, id)
	}
}

// tournament plays one among those who are here, whose order is their strength.
// The server is killed after the fifth game.
func (c *club) tournament(format string, here []int) {
	c.host.Command("start", "settings", client.Object{"format": format, "presentOnly": true, "clock": client.Object{"initialMs": 600_000}})
	var games []clubGame
	for {
		state := c.host.Await("a call, or the end", func(s partygoer.State) bool { return s.Finished() || len(s.Games) > 0 })
		if state.Finished() {
			equal(c.t, "entrants", len(state.Standings.Rows), len(here))
			c.played = append(c.played, games)
			return
		}
		game := c.play(state.Games[0], here)
		if format != "knockout" {
			game.round = 0
		}
		if games = append(games, game); len(games) == 5 {
			c.restart(false)
			c.arrive(here)
		}
	}
}

// play has the weaker player resign.
func (c *club) play(called partygoer.Game, byStrength []int) clubGame {
	game := clubGame{id: called.ID, round: called.Round, winnerSide: "e", winner: called.Players["e"], loser: called.Players["r"]}
	if slices.Index(byStrength, game.winner) > slices.Index(byStrength, game.loser) {
		game.winnerSide, game.winner, game.loser = "r", game.loser, game.winner
	}
	c.phones[game.winner].Command("ready")
	c.phones[game.loser].Command("ready")
	c.phones[game.loser].Await("the room", func(s partygoer.State) bool {
		mine, _ := s.Mine()
		game.room = mine.Room
		return game.room != ""
	})
	conn := client.Must(c.phones[game.loser].Join(game.room))(c.t)
	defer conn.Close()
	client.Check(c.t, conn.Send(client.Object{"type": "resign"}))
	c.host.Await("the result", func(s partygoer.State) bool { return len(s.Results) > 0 && s.Results[0].ID == game.id })
	return game
}

type seasonRow struct {
	Rank, Member                      int
	Name                              string
	Points                            float64
	Tournaments, Titles, Wins, Losses int
}

// table works the season out by the rule that its page states.
func (c *club) table() []seasonRow {
	rows := map[int]*seasonRow{}
	for id, name := range c.names {
		rows[id] = &seasonRow{Member: id, Name: name}
	}
	for _, games := range c.played {
		merit := map[int]int{} // the round reached, or else the wins
		for _, g := range games {
			merit[g.winner], merit[g.loser] = max(merit[g.winner], g.round)+1, max(merit[g.loser], g.round)
			rows[g.winner].Wins++
			rows[g.loser].Losses++
		}
		for id, mine := range merit {
			behind, level := 0, -1
			for _, theirs := range merit {
				if theirs < mine {
					behind++
				} else if theirs == mine {
					level++
				}
			}
			rows[id].Points += 1 + float64(behind) + float64(level)/2
			rows[id].Tournaments++
			if behind == len(merit)-1 {
				rows[id].Titles++
			}
		}
	}
	var table []seasonRow
	for _, row := range rows {
		row.Rank = 1
		for _, other := range rows {
			if other.Points > row.Points || other.Points == row.Points && other.Titles > row.Titles {
				row.Rank++
			}
		}
		table = append(table, *row)
	}
	slices.SortFunc(table, func(a, b seasonRow) int { return cmp.Or(a.Rank-b.Rank, a.Member-b.Member) })
	return table
}

func TestAClubOf24PlaysThreeEveningsToASeasonsTable(t *testing.T) {
	s := server.Start(t, "party", "-mdns=false")
	c := &club{t: t, server: s, host: hostOf(t, s), names: map[int]string{}, phones: map[int]partygoer.Visitor{}}
	for i, name := range names(24) {
		c.names[i+1], c.phones[i+1] = name, c.host.Bring(name)
	}
	members, random := slices.Sorted(maps.Keys(c.names)), rand.New(rand.NewPCG(1, 2))
	shuffled := func() []int {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return slices.Clone(members)
	}

	c.arrive(members)
	c.tournament("knockout", shuffled())
	c.host.Command("adjourn")

	// The second evening is elsewhere, and only six come. The host mends the game between the best two.
	c.restart(true)
	few := shuffled()[:6]
	c.arrive(few)
	c.tournament("roundRobin", few)
	wrong := &c.played[1][slices.IndexFunc(c.played[1], func(g clubGame) bool { return g.loser == few[1] })]
	c.host.Command("correct", "game", wrong.id, "outcome", map[string]string{"e": "r", "r": "e"}[wrong.winnerSide])
	wrong.winner, wrong.loser = wrong.loser, wrong.winner

	// Nobody ends that evening. At the third, those six are known, and the rest pick their names.
	c.restart(false)
	c.arrive(members)
	c.names[5] = "Ada Lovelace"
	c.phones[5].Command("rename", "name", c.names[5])
	c.tournament("knockout", shuffled())
	c.restart(false)

	var season struct {
		Rows        []seasonRow
		Tournaments []struct{ Winner int }
		Member      struct{ Games []struct{ Room string } }
	}
	client.Check(t, c.host.Call(http.MethodGet, "/api/parties/"+c.host.Party+"/season?member=5", nil, &season))
	want := c.table()
	equal(t, "the season's table", season.Rows, want)
	equal(t, "the later winners", season.Tournaments[1:], fmt.Sprintf("[{%d} {%d}]", few[1], members[0]))

	var rooms []struct{ Room string }
	for _, g := range slices.Concat(c.played...) {
		if g.winner == 5 || g.loser == 5 {
			rooms = append(rooms, struct{ Room string }{g.room})
		}
	}
	equal(t, "Ada's games", season.Member.Games, rooms)
	client.Check(t, c.host.Call(http.MethodGet, "/r/"+rooms[0].Room+"/games/1", nil, nil))

	export := client.Must(c.host.Do(http.MethodGet, "/p/"+c.host.Party+"/season.csv?lang=fr", nil))(t)
	reader := csv.NewReader(strings.NewReader(export.Body))
	reader.Comma = ';'
	lines := client.Must(reader.ReadAll())(t)
	equal(t, "lines and columns of the export", fmt.Sprint(len(lines), len(lines[0])), "25 11")
	for i, line := range lines[1:] {
		equal(t, "exported points", line[2], strings.Replace(fmt.Sprint(want[i].Points), ".", ",", 1))
	}
}

func TestBadRequestsForASeasonAreRefused(t *testing.T) {
	host, _ := partygoer.Open(t, server.Start(t).URL)
	for query, status := range map[string]int{"season=x": 400, "season=2": 404, "season=-1": 404, "member=x": 400, "member=1": 404} {
		for _, route := range []string{"/api/parties/%s/season?%s", "/p/%s/season?%s", "/p/%s/season.csv?%s"} {
			path := fmt.Sprintf(route, host.Party, query)
			refusedWith(t, status, path, host.Call(http.MethodGet, path, nil, nil))
		}
	}
}
