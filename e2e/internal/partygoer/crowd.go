package partygoer

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"sync"
	"time"

	"siam/e2e/internal/client"
	"siam/game"
)

const (
	// longestGame is the ply at which a scripted guest resigns, which keeps tests short.
	longestGame = 40
	retryPause  = 100 * time.Millisecond
)

// Crowd is guests who tap Ready, play random moves and come back after any cut, until the test ends.
type Crowd struct {
	ctx      context.Context
	holdAt   int
	released chan struct{}

	mu   sync.Mutex
	seen map[string][]game.Move
}

// Gather has guests join the visitor's party. They stop each game at a ply, until Release.
func (v Visitor) Gather(names []string, holdAt int) *Crowd {
	v.t.Helper()
	c := &Crowd{ctx: v.t.Context(), holdAt: holdAt, released: make(chan struct{}), seen: map[string][]game.Move{}}
	var guests sync.WaitGroup
	v.t.Cleanup(guests.Wait)
	for i, name := range names {
		guest, random := v.Bring(name), rand.New(rand.NewPCG(uint64(i), 0))
		guests.Go(func() {
			for c.ctx.Err() == nil {
				if err := c.attend(guest, random); errors.Is(err, client.ErrStream) {
					v.t.Errorf("%s: %v", name, err)
				}
				select {
				case <-time.After(retryPause):
				case <-c.ctx.Done():
				}
			}
		})
	}
	return c
}

// Release lets every game go on to its end.
func (c *Crowd) Release() { close(c.released) }

// Seen returns the moves that the server has confirmed to the crowd, by room.
func (c *Crowd) Seen() map[string][]game.Move {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.seen)
}

func (c *Crowd) hold(conn *client.Conn) (release func()) {
	stop := context.AfterFunc(c.ctx, conn.Close)
	return func() {
		stop()
		conn.Close()
	}
}

// attend follows the party's socket, as the lobby's page does, until something fails.
func (c *Crowd) attend(guest Visitor, random *rand.Rand) error {
	feed, err := guest.Dial("/ws/parties/"+guest.Party, client.State{})
	if err != nil {
		return err
	}
	defer c.hold(feed)()
	fields, played := map[string]json.RawMessage{}, ""
	for {
		news, err := feed.Await("party")
		if err != nil {
			return err
		}
		var s State
		if err := errors.Join(news.Decode(&fields), json.Unmarshal(fields["you"], &s.You), json.Unmarshal(fields["games"], &s.Games)); err != nil {
			return errors.Join(client.ErrStream, err)
		}
		switch mine, side := s.Mine(); {
		case mine.Stage == "called" && !mine.Ready[side]:
			_, err = guest.Try("ready", "game", mine.ID)
		case mine.Room != "" && mine.Room != played:
			played, err = mine.Room, c.play(guest, mine.Room, side, random)
		}
		if err != nil {
			return err
		}
	}
}

func (c *Crowd) play(guest Visitor, room, side string, random *rand.Rand) error {
	conn, err := guest.Join(room)
	if err != nil {
		return err
	}
	defer c.hold(conn)()
	for {
		s, err := conn.AwaitState("my turn", func(s client.State) bool { return s.Result != nil || s.Position.Turn().String() == side })
		c.mu.Lock()
		if len(s.Moves) > len(c.seen[room]) {
			c.seen[room] = s.Moves
		}
		c.mu.Unlock()
		if err != nil || s.Result != nil {
			return err
		}
		if len(s.Moves) >= c.holdAt {
			select {
			case <-c.released:
			case <-c.ctx.Done():
				return nil
			}
		}
		if len(s.Moves) >= longestGame {
			if err = conn.Send(client.Object{"type": "resign"}); err == nil {
				_, err = conn.Await("ended")
			}
			return err
		}
		if err := conn.Move(client.RandomMove(random, s.Rules, s.Position).String()); err != nil {
			return err
		}
	}
}
