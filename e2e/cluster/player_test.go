//go:build all && linux

package cluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"siam/e2e/internal/client"
	"siam/game"
)

// impatient gives up on a handshake as a page does, for its node may be frozen.
var impatient = &http.Client{Timeout: 6 * time.Second}

// A player is a program that keeps playing whatever happens to the nodes. Its
// goroutine owns all but the atomic fields.
type player struct {
	guest client.Guest
	room  string
	side  game.Side
	home  int // the node that it prefers
	// conns are all that it has opened. None is closed before the end, so that
	// whatever a stale node says on one is heard.
	conns []*client.Conn
	plies atomic.Int64
	over  atomic.Bool
}

// A crowd is the players of many games, who play up to a ply and then wait.
type crowd struct {
	site    *site
	players []*player
	limit   atomic.Int64
	resign  atomic.Bool
	stop    func()
}

// startCrowd seats two players on different nodes in each of its rooms.
func startCrowd(s *site, games int) *crowd {
	c := &crowd{site: s}
	for i := range games {
		// Owners go round more slowly than players, so every arrangement occurs.
		table := client.NewTable(s.t, s.nodes[i/3%3].URL, tenMinutes)
		for side, guest := range table.Guests {
			table.Players[side].Close()
			guest.HTTP = impatient
			c.players = append(c.players, &player{guest: guest, room: table.ID, side: game.Side(side), home: i + side})
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	for i, p := range c.players {
		running.Go(func() { c.play(ctx, p, rand.New(rand.NewPCG(8, uint64(i)))) })
	}
	c.stop = func() {
		cancel()
		running.Wait()
	}
	s.t.Cleanup(c.stop)
	return c
}

func (c *crowd) all(holds func(*player) bool) bool {
	return !slices.ContainsFunc(c.players, func(p *player) bool { return !holds(p) })
}

// entrance is a player's home node, or another while that one is down.
func (c *crowd) entrance(p *player) *node {
	if home := c.site.nodes[p.home%3]; !home.down.Load() {
		return home
	}
	if other := c.site.nodes[(p.home+1+int(p.side))%3]; !other.down.Load() {
		return other
	}
	return c.site.nodes[(p.home+2-int(p.side))%3]
}

func (c *crowd) play(ctx context.Context, p *player, random *rand.Rand) {
	var state client.State
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		via := c.entrance(p)
		path := "/ws/" + p.room
		if state.Game > 0 {
			path += fmt.Sprint("?since=", state.V)
		}
		if conn, err := p.guest.At(via.URL).Dial(path, state); err == nil {
			p.conns = append(p.conns, conn)
			state = c.playOn(ctx, p, conn, via, random)
		}
	}
}

// playOn plays until the connection ends or the player has a better entrance.
func (c *crowd) playOn(ctx context.Context, p *player, conn *client.Conn, via *node, random *rand.Rand) client.State {
	var sent time.Time
	sentAt := -1
	for ; ctx.Err() == nil && conn.Err() == nil && via == c.entrance(p); time.Sleep(20 * time.Millisecond) {
		state := conn.State()
		ply := len(state.Moves)
		p.plies.Store(int64(ply))
		p.over.Store(state.Result != nil)
		if state.Game == 0 || state.Result != nil || state.Position.Turn() != p.side ||
			ply == sentAt && time.Since(sent) < time.Second {
			continue
		}
		request := client.Object{"type": "resign"}
		if int64(ply) < c.limit.Load() {
			// A move that goes unanswered is followed by another for the same ply.
			request = client.Object{"type": "move", "ply": ply, "after": state.V, "move": quietMove(random, state)}
		} else if !c.resign.Load() {
			continue
		}
		sent, sentAt = time.Now(), ply
		_ = conn.Send(request) // a failure ends the connection
	}
	return conn.State()
}

// quietMove is a move that leaves the game running.
func quietMove(random *rand.Rand, state client.State) game.Move {
	for {
		move := client.RandomMove(random, state.Rules, state.Position)
		if _, outcome, _ := state.Rules.Play(state.Position, move); !outcome.Over {
			return move
		}
	}
}

// checkHistory compares all that a player was ever told with the journal.
func (p *player) checkHistory(journal []entry) error {
	for _, conn := range p.conns {
		if errors.Is(conn.Err(), client.ErrStream) {
			return conn.Err()
		}
		for _, m := range conn.Messages() {
			if err := checkMessage(m, journal); err != nil {
				return err
			}
		}
	}
	last := p.conns[len(p.conns)-1].State()
	if moves := movesOf(journal); last.V != len(journal)-1 || fmt.Sprint(last.Moves) != fmt.Sprint(moves) {
		return fmt.Errorf("the player ends at version %d with %v, and the journal at %d with %v", last.V, last.Moves, len(journal)-1, moves)
	}
	return nil
}

func checkMessage(m client.Message, journal []entry) error {
	switch {
	case m.V == 0:
		return nil
	case m.V >= len(journal):
		return fmt.Errorf("%s is not in the journal", m)
	case m.Type == "snapshot":
		var state client.State
		if moves := movesOf(journal[:m.V+1]); m.Decode(&state) != nil || fmt.Sprint(state.Moves) != fmt.Sprint(moves) {
			return fmt.Errorf("%s differs from the journal's %v", m, moves)
		}
	case m.Field("move") != journal[m.V].Data.Move || (m.Type == "ended") != (journal[m.V].Kind == "ended"):
		return fmt.Errorf("%s differs from the journal's %+v", m, journal[m.V])
	}
	return nil
}
