package party

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/lobby/pairing"
	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/party/patch"
	"siam/hub/internal/party/patch/patchtest"
	"siam/hub/internal/wire"
)

// resultBytes is the most that one result may cost a phone.
const resultBytes = 1500

var everyFormat = []lobby.Format{lobby.Arena, lobby.WinnerStays, lobby.RoundRobin, lobby.Knockout, lobby.Swiss}

func beginAny(format lobby.Format, games int) lobby.Command {
	command := begin(format)
	if format == lobby.Swiss {
		command.Settings.Rounds = 5
	}
	if !format.Timed() {
		command.Settings.Games = games
	}
	return command
}

// follower is a connection that keeps the party as a page does.
type follower struct {
	phone
	guest guest.ID
	state map[string]any
	top   []any
	bytes int
}

func (f *follower) Send(data []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bytes += len(data)
	var message map[string]any
	_ = json.Unmarshal(data, &message) // a broken message leaves the state behind, which check sees
	kind := message["type"]
	delete(message, "type")
	delete(message, "now")
	switch {
	case kind == "boards":
		f.top, _ = message["top"].([]any)
	case kind == "party" && f.state == nil:
		f.state = message
	case kind == "changes":
		f.state = patchtest.Apply(f.state, message).(map[string]any)
	}
}

func (v *venue) follow(who guest.ID, with With) *follower {
	f := &follower{guest: who}
	_, err := v.parties.Join(v.t.Context(), v.id, f, who, with)
	v.must(err)
	return f
}

// check holds that followers have the party as it stands, once all has been sent.
func (v *venue) check(followers ...*follower) {
	v.t.Helper()
	// Whatever falls due at this very moment is told a pause later.
	for tries := 0; ; tries++ {
		time.Sleep(2 * broadcastPause)
		synctest.Wait()
		fault := ""
		for _, f := range followers {
			snapshot, err := v.parties.Snapshot(v.t.Context(), v.id, f.guest, home)
			v.must(err)
			whole := &follower{}
			whole.Send(snapshot.Message)
			if f.mu.Lock(); !reflect.DeepEqual(f.state, whole.state) {
				fault = fmt.Sprintf("guest %q has\n%s\nand not\n%s", f.guest, wire.Encode(f.state), wire.Encode(whole.state))
			}
			f.mu.Unlock()
		}
		if fault == "" {
			return
		} else if tries == 2 {
			v.t.Fatal(fault)
		}
	}
}

func (f *follower) takeBytes() (n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	n, f.bytes = f.bytes, 0
	return n
}

func TestChangesAddUpToTheWholeMessage(t *testing.T) {
	for seed := range uint64(len(everyFormat)) {
		synctest.Test(t, func(t *testing.T) {
			v, random := newVenue(t, 9), rand.New(rand.NewPCG(seed, 0))
			followers := []*follower{v.follow("host", With{Changes: true, Boards: true}), v.follow("", With{Changes: true})}
			for step := range 150 {
				member := lobby.MemberID(1 + random.IntN(12))
				if step%25 == 3 {
					followers = append(followers, v.follow(guestOf(member), With{Changes: true}))
				}
				s := v.see()
				games := append(s.Games, s.Results[:min(1, len(s.Results))]...)
				// Many of these are refused, which changes nothing.
				switch n := random.IntN(20); {
				case n < 8 && len(games) > 0:
					outcome := []lobby.Outcome{lobby.ElephantsWin, lobby.RhinosWin, lobby.Draw, lobby.BothLose}[random.IntN(4)]
					_ = v.act("host", lobby.Command{Type: "correct", Game: games[random.IntN(len(games))].ID, Outcome: outcome})
				case n < 11:
					_ = v.act("host", beginAny(everyFormat[seed], 1+step%2))
				case n == 11:
					_ = v.act("host", lobby.Command{Type: []string{"hold", "hold", "finish", "clear"}[random.IntN(4)], On: new(step%3 == 0)})
				default:
					kind := []string{"join", "join", "leave", "ready", "ready", "seek", "challenge", "rename", "rest"}[random.IntN(9)]
					command := lobby.Command{Type: kind, Name: fmt.Sprint("Bo ", step), On: new(step%3 == 0)}
					if kind == "challenge" {
						command.Member = member%9 + 1
					}
					_ = v.act(guestOf(member), command)
				}
				if step%5 == 0 {
					v.check(followers...)
				}
			}
		})
	}
}

func TestOneResultCostsAPhoneLittleInAFullParty(t *testing.T) {
	for _, format := range everyFormat {
		synctest.Test(t, func(t *testing.T) {
			v := newVenue(t, lobby.MaxMembers)
			v.must(v.act("host", beginAny(format, 1)))
			f, plain := v.follow("1", With{Changes: true, TopBoards: true}), v.follow("1", With{})
			decide := func(game gameField) {
				v.must(v.act("host", lobby.Command{Type: "correct", Game: game.ID, Outcome: []lobby.Outcome{lobby.ElephantsWin, lobby.RhinosWin}[game.ID%3%2]}))
			}
			measure := func(which string) {
				game := v.see().Games[0]
				v.must(v.act(guestOf(game.Players.E), lobby.Command{Type: "ready"}))
				v.must(v.act(guestOf(game.Players.R), lobby.Command{Type: "ready"}))
				v.check()
				f.takeBytes()
				plain.takeBytes()
				decide(game)
				v.check(f)
				cost := f.takeBytes()
				if t.Logf("%s, %s: %d bytes, and %d as whole fields", format, which, cost, plain.takeBytes()); cost == 0 || cost > resultBytes {
					t.Errorf("%s, %s: %d bytes", format, which, cost)
				}
			}
			measure("the first result")
			measure("the second")
			for _, game := range v.see().Games[1:] {
				decide(game)
			}
			measure("the last of the first pairings")
			measure("the next")
		})
	}
}

// The longer a tournament, the more rows one result touches: each opponent of its players has a new tie-break.
func TestOneResultChangesTheStandingsLittleHoweverLongTheTournament(t *testing.T) {
	const besidesStandings = 700 // what else the message may hold
	for _, c := range []struct{ players, rounds, drawsInTen int }{{200, 5, 1}, {200, 30, 1}, {200, 100, 1}, {200, 199, 1}, {200, 100, 10}, {400, 30, 1}} {
		random := rand.New(rand.NewPCG(1, 0))
		var games []ranking.Game
		for round := range c.rounds {
			for _, pair := range pairing.Circle(c.players, round) {
				score := float64(random.IntN(2))
				if random.IntN(10) < c.drawsInTen {
					score = 0.5
				}
				games = append(games, ranking.Game{Players: [2]int{pair[0] + 1, pair[1] + 1}, Scores: [2]float64{score, 1 - score}})
			}
		}
		games[len(games)-1].Scores = [2]float64{1, 0}
		for _, format := range []lobby.Format{lobby.RoundRobin, lobby.Arena, lobby.Swiss} {
			after := func(played int) []byte {
				rows := make([]ranking.Row, c.players)
				for i := range rows {
					rows[i].Player = i + 1
				}
				ranking.Rank(rows, games[:played], format.Order())
				return wire.Encode(standings{Order: format.Order(), Rows: rows})
			}
			var costs []int
			for _, played := range []int{len(games), len(games) - c.players/4} {
				costs = append(costs, len(patch.Between(after(played-1), after(played))))
			}
			cost := slices.Max(costs)
			if t.Logf("%s, %+v: %d bytes", format, c, cost); cost > resultBytes-besidesStandings {
				t.Errorf("%s, %+v: the standings cost %d bytes", format, c, cost)
			}
		}
	}
}

func TestAPhoneFollowsAFewGamesEachToItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 12)
		f := v.follow("1", With{TopBoards: true})
		top := func(f *follower) []any {
			v.check()
			f.mu.Lock()
			defer f.mu.Unlock()
			return f.top
		}
		v.must(v.act("host", begin(lobby.RoundRobin)))
		for id := range lobby.MemberID(12) {
			v.must(v.act(guestOf(id+1), lobby.Command{Type: "ready"}))
		}
		before := top(f)
		if late := top(v.follow("2", With{TopBoards: true})); len(before) != topCount || !slices.Equal(late, before) {
			t.Fatalf("of six games one phone follows %v, and a later one %v", before, late)
		}
		unseen := slices.IndexFunc(v.see().Games, func(g gameField) bool { return !slices.Contains(before, any(float64(g.ID))) })
		v.must(v.act("host", lobby.Command{Type: "pin", Game: unseen + 1}))
		if before = top(f); len(before) != topCount || before[0] != float64(unseen+1) {
			t.Fatalf("with game %d pinned, it follows %v", unseen+1, before)
		}
		v.must(v.act("host", lobby.Command{Type: "correct", Game: int(before[0].(float64)), Outcome: lobby.Draw}))
		if after := top(f); len(after) != topCount || !slices.Equal(after[:topCount-1], before[1:]) || slices.Contains(after, before[0]) {
			t.Errorf("when the first of %v ends, it follows %v", before, after)
		}
	})
}
