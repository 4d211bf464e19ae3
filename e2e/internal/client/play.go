package client

import (
	"math/rand/v2"
	"testing"

	"siam/game"
)

// Sit takes a seat, "e" or "r", and waits until the room confirms it.
func (c *Conn) Sit(side, name string) error {
	return c.ask(Object{"type": "sit", "side": side, "name": name},
		func(m Message) bool { return m.Type == "seated" && m.Field("side") == side })
}

// Move plays a move in the latest position, and waits until the room confirms it.
func (c *Conn) Move(move string) error {
	s := c.State()
	return c.ask(Object{"type": "move", "ply": s.Position.Ply(), "move": move, "after": s.V},
		func(m Message) bool { return m.Type == "moved" && m.V > s.V })
}

func (c *Conn) ask(request Object, confirms func(Message) bool) error {
	if err := c.Send(request); err != nil {
		return err
	}
	_, err := c.AwaitFunc("the answer to a "+request["type"].(string), confirms)
	return err
}

// RandomMove picks a legal move. It favours pushes, so that games end.
func RandomMove(random *rand.Rand, rules game.Rules, p game.Position) game.Move {
	moves := rules.AppendMoves(make([]game.Move, 0, 256), p)
	move := moves[random.IntN(len(moves))]
	for tries := 0; tries < 8 && move.Action() != game.ActionPush; tries++ {
		move = moves[random.IntN(len(moves))]
	}
	return move
}

// Table is a room of a test, with two seated players.
type Table struct {
	ID      string
	Guests  [2]Guest // by game.Side
	Players [2]*Conn
	t       testing.TB
}

// Must fails the test on an error: ada := client.Must(client.NewGuest(url))(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		Check(t, err)
		if c, ok := any(value).(*Conn); ok {
			t.Cleanup(c.Close)
		}
		return value
	}
}

// Check fails the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// NewTable makes a room, and seats Ada with the elephants and Bo with the rhinos.
func NewTable(t testing.TB, url string, settings Object) *Table {
	t.Helper()
	return SeatTable(t, Guest{URL: url}, settings)
}

// SeatTable is NewTable for players who reach the server as via does.
func SeatTable(t testing.TB, via Guest, settings Object) *Table {
	t.Helper()
	table := &Table{t: t, Guests: [2]Guest{Must(via.Renew())(t), Must(via.Renew())(t)}}
	table.ID = Must(table.Guests[0].NewRoom(settings))(t)
	for side, name := range []string{"Ada", "Bo"} {
		table.Players[side] = Must(table.Guests[side].Join(table.ID))(t)
		Check(t, table.Players[side].Sit(game.Side(side).String(), name))
	}
	table.State()
	return table
}

// State waits until both players have seen what either has, and returns it.
func (table *Table) State() (s State) {
	table.t.Helper()
	v := max(table.Players[0].State().V, table.Players[1].State().V)
	for _, player := range table.Players {
		s = Must(player.AwaitState("the other player's news", func(s State) bool { return s.V >= v }))(table.t)
	}
	return s
}

// Play has whoever is to move play each move in turn. It returns once both
// players have heard of the last, and of any result that it led to.
func (table *Table) Play(moves ...string) {
	table.t.Helper()
	const longestGame = 1000
	for _, text := range moves {
		s := table.State()
		mover := table.Players[s.Position.Turn()]
		Check(table.t, mover.Move(text))
		_, outcome, _ := s.Rules.Play(s.Position, Must(game.ParseMove(text))(table.t))
		if outcome.Over || len(s.Moves)+1 == longestGame {
			Must(mover.AwaitState("the result", func(s State) bool { return s.Result != nil }))(table.t)
		}
	}
	table.State()
}

// Finish plays random moves until the game is over.
func (table *Table) Finish(seed uint64) State {
	table.t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for s := table.State(); s.Result == nil; s = table.State() {
		table.Play(RandomMove(random, s.Rules, s.Position).String())
	}
	return table.State()
}

// SeatPair opens a room with no clock, and seats two new guests like g in it.
// The caller closes the connections, even after an error.
func (g Guest) SeatPair() (id string, players []*Conn, err error) {
	for _, side := range []string{"e", "r"} {
		guest, err := g.Renew()
		if err == nil && id == "" {
			id, err = guest.NewRoom(nil)
		}
		if err != nil {
			return id, players, err
		}
		conn, err := guest.Join(id)
		if err != nil {
			return id, players, err
		}
		if players, err = append(players, conn), conn.Sit(side, "Player "+side); err != nil {
			return id, players, err
		}
	}
	_, err = players[0].Await("seated")
	return id, players, err
}

// EnterNewRoom opens a room with no clock as a new guest like g, and connects to it.
func (g Guest) EnterNewRoom() (*Conn, error) {
	guest, err := g.Renew()
	if err != nil {
		return nil, err
	}
	id, err := guest.NewRoom(nil)
	if err != nil {
		return nil, err
	}
	return guest.Join(id)
}
