//go:build all && linux

package storage

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/game"
)

// imports is how many records the release imports. They give the backfill work that a kill can interrupt.
const imports = 80

// A past is what the release stored, by what it told its guests.
type past struct {
	answers []answer
	lists   map[[2]string][]string // the cards of a page, by token and path
	records map[string]string      // by path
	host    partygoer.Visitor      // of a round robin in its first round
}

// live has the release serve a database, fill it, and die.
func live(t *testing.T, db database) *past {
	s := db.serve(t, server.Released(t))
	p := &past{lists: map[[2]string][]string{}, records: map[string]string{}}
	guests := slices.Concat(p.playSeries(t, s.URL), p.playOnClocks(t, s.URL), p.importRecords(t, s.URL), p.holdParty(t, s.URL))
	for _, guest := range append(guests, client.Must(client.NewGuest(s.URL))(t)) {
		for _, path := range []string{"/", "/games", "/games?page=2", "/games?page=4"} {
			p.lists[[2]string{guest.Token, path}] = cards(t, guest, path)
		}
		if len(p.lists[[2]string{guest.Token, "/"}]) == 0 {
			t.Fatal("a guest's home page has no cards to compare")
		}
	}
	for path := range p.records {
		p.records[path] = page(t, client.Guest{URL: s.URL}, path)
	}
	s.Kill()
	return p
}

func (p *past) keep(t *testing.T, guest client.Guest, path, plays string, passing ...string) {
	p.answers = append(p.answers, ask(t, guest, path, plays, passing...))
}

// playSeries plays more games than a page lists, and then gives a seat to a third guest.
func (p *past) playSeries(t *testing.T, site string) []client.Guest {
	series := client.NewTable(t, site, client.Object{"rules": client.Object{"oneExit": true}})
	for n := 1; ; n++ {
		if n%13 == 0 {
			series.Play(strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")...)
		} else {
			series.Play("@a1N")
			loser := series.Players[n/2%2]
			client.Check(t, loser.Send(client.Object{"type": "resign"}))
			client.Must(loser.Await("ended"))(t)
		}
		p.records[fmt.Sprintf("/r/%s/games/%d/record", series.ID, n)] = ""
		if n == 26 {
			break
		}
		agree(t, series, client.Object{"type": "offer", "kind": "rematch"}, "newGame")
		series.State()
		slices.Reverse(series.Players[:])
		slices.Reverse(series.Guests[:])
	}
	client.Check(t, series.Players[game.Rhinos].Send(client.Object{"type": "stand"}))
	client.Must(series.Players[game.Rhinos].Await("stood"))(t)
	cy := client.Must(client.NewGuest(site))(t)
	client.Check(t, client.Must(cy.Join(series.ID))(t).Sit("r", "Cy <b>象</b>"))
	client.Must(series.Players[game.Elephants].Await("newGame"))(t)
	p.keep(t, series.Guests[game.Elephants], "/api/rooms/"+series.ID, "@a1N")
	return append(series.Guests[:], cy)
}

func (p *past) playOnClocks(t *testing.T, site string) (guests []client.Guest) {
	const hour = 3_600_000
	for _, initialMs := range []int{hour / 6, 72 * hour} {
		settings := client.Object{"clock": client.Object{"initialMs": initialMs}, "listed": true}
		running, paused := client.NewTable(t, site, settings), client.NewTable(t, site, settings)
		running.Play("@a1N", "@a5S", "a1E")
		p.keep(t, running.Guests[game.Rhinos], "/api/rooms/"+running.ID, "a5E", "v")
		// The clock that runs is the one thing that may differ.
		delete(p.answers[len(p.answers)-1].Body["clock"].(map[string]any), "r")
		paused.Play("@a1N", "@a5S", "a1E")
		agree(t, paused, client.Object{"type": "offer", "kind": "pause"}, "paused")
		p.keep(t, paused.Guests[game.Elephants], "/api/rooms/"+paused.ID, "")
		guests = append(guests, running.Guests[0], running.Guests[1], paused.Guests[0])
	}
	return guests
}

func (p *past) importRecords(t *testing.T, site string) []client.Guest {
	archivist := client.Must(client.NewGuest(site))(t)
	form := archivist
	form.Header = map[string][]string{"Content-Type": {"application/x-www-form-urlencoded"}}
	for i := range imports {
		record := fmt.Sprintf("[Elephants \"Adé %d\"]\n[Rhinos \"Bo\"]\n\n1. @b1N {A start} @e5S %s\n", i, []string{"1-0", "0-1", "*"}[i%3])
		replay := client.Must(form.Do("POST", "/import", "record="+url.QueryEscape(record)))(t).Header.Get("Location")
		if i%25 == 0 {
			p.records[replay+"/record"] = ""
			p.keep(t, archivist, "/api/rooms/"+strings.Split(replay, "/")[2], "")
		}
	}
	return []client.Guest{archivist}
}

// holdParty stops a round robin with one game over and one in play.
func (p *past) holdParty(t *testing.T, site string) (guests []client.Guest) {
	p.host, _ = partygoer.Open(t, site)
	var members []partygoer.Visitor
	for _, name := range []string{"Ada", "Bo", "Cy", "Di"} {
		members = append(members, p.host.Bring(name))
	}
	p.host.Start("roundRobin")
	for _, member := range members {
		member.Command("ready")
		guests = append(guests, member.Guest)
	}
	for i, match := range p.host.Await("the first round", func(s partygoer.State) bool { return s.Playing(2) }).Games {
		elephants, rhinos := guests[match.Players["e"]-1], guests[match.Players["r"]-1]
		client.Check(t, client.Must(elephants.Join(match.Room))(t).Move("@a1N"))
		seat := client.Must(rhinos.Join(match.Room))(t)
		client.Check(t, seat.Move("@a5S"))
		if i == 0 {
			client.Check(t, seat.Send(client.Object{"type": "resign"}))
			p.host.Await("a result", func(s partygoer.State) bool { return len(s.Results) == 1 })
		} else {
			p.keep(t, elephants, "/api/rooms/"+match.Room, "a1E", "v", "clock")
		}
	}
	// After a restart, a tournament waits for any guest to come back.
	p.keep(t, p.host.Guest, "/api/parties/"+p.host.Party, "")
	delete(p.answers[len(p.answers)-1].Body["tournament"].(map[string]any), "state")
	p.records["/p/"+p.host.Party+"/standings.csv"] = ""
	return guests
}

func page(t *testing.T, guest client.Guest, path string) string {
	t.Helper()
	response := client.Must(guest.Do("GET", path, nil))(t)
	if response.Status != 200 {
		t.Fatalf("%s: %v", path, response)
	}
	return response.Body
}

var (
	card      = regexp.MustCompile(`(?s)<a [^>]*data-room=.*?</a>`)
	cardFacts = regexp.MustCompile(`^<a [^>]*?href="([^"]*)"|data-state="([^"]*)"|<bdi[^>]*>(.*?)</bdi>`)
)

// cards returns the link, state and players of each game that a page lists.
func cards(t *testing.T, guest client.Guest, path string) (list []string) {
	t.Helper()
	for _, markup := range card.FindAllString(page(t, guest, path), -1) {
		var facts []string
		for _, found := range cardFacts.FindAllStringSubmatch(markup, -1) {
			facts = append(facts, html.UnescapeString(strings.Join(found[1:], "")))
		}
		list = append(list, strings.Join(facts, " | "))
	}
	return list
}

// allCards returns the cards of a guest's home page, and of every page of their games.
func allCards(t *testing.T, guest client.Guest) []string {
	t.Helper()
	all := cards(t, guest, "/")
	for n := 1; ; n++ {
		more := cards(t, guest, fmt.Sprint("/games?page=", n))
		if len(more) == 0 {
			return all
		}
		all = append(all, more...)
	}
}

// checkWhole asks a server all that the release was asked. The lists go first, while no room is loaded for a guest.
func (p *past) checkWhole(t *testing.T, site string) {
	t.Helper()
	listed := map[string][]string{} // by token
	for key, then := range p.lists {
		if listed[key[0]] == nil {
			listed[key[0]] = allCards(t, client.Guest{URL: site, Token: key[0]})
		}
		// The release cut a long series short, and did not put waiting games first.
		now := listed[key[0]]
		if slices.ContainsFunc(then, func(card string) bool { return !slices.Contains(now, card) }) {
			t.Fatalf("the pages list\n%s\nand %s listed\n%s", strings.Join(now, "\n"), key[1], strings.Join(then, "\n"))
		}
	}
	for _, then := range p.answers {
		var now any
		client.Check(t, client.Guest{URL: site, Token: then.Token}.Call("GET", then.Path, nil, &now))
		holdsAll(t, then.Path, now, then.Body)
	}
	for path, then := range p.records {
		if now := page(t, client.Guest{URL: site}, path); now != then {
			t.Errorf("%s is\n%s\nand was\n%s", path, now, then)
		}
	}
}

// playOn makes a move in each game that was in play, and takes the tournament to its second round.
func (p *past) playOn(t *testing.T, site string) {
	t.Helper()
	for _, then := range p.answers {
		if then.Plays == "" {
			continue
		}
		guest, id := client.Guest{URL: site, Token: then.Token}, strings.TrimPrefix(then.Path, "/api/rooms/")
		seat := client.Must(guest.Join(id))(t)
		client.Check(t, seat.Move(then.Plays))
		client.Check(t, seat.Send(client.Object{"type": "resign"}))
		client.Must(seat.Await("ended"))(t)
		if list := strings.Join(cards(t, guest, "/games"), "\n"); !strings.Contains(list, "/r/"+id+" | lost") {
			t.Errorf("room %s was lost after the upgrade, and My games has\n%s", id, list)
		}
	}
	host := partygoer.Visit(t, site, p.host.Party)
	host.Await("the second round", func(s partygoer.State) bool { return len(s.Results) == 2 && len(s.Games) == 2 })
}
