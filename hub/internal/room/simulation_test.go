package room

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
)

const (
	simulatedSeeds = 100
	gamesPerSeed   = 20
)

// TestSimulation plays games through cuts, repeats, delays, a failing disk,
// restarts, freezes, steps of the clock and sleeping phones.
// One goroutine makes every choice from the seed, so a failure comes
// back with -run 'Simulation/^SEED$'. A bubble fails if a goroutine outlives it.
func TestSimulation(t *testing.T) {
	forfeits := 0
	defer func() { t.Log(forfeits, "games were lost on time or by absence") }()
	for seed := range uint64(simulatedSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inBubble(t, func(h *house) {
				s := newSimulation(h, seed)
				s.run()
				forfeits += s.referee.forfeits
			})
		})
	}
}

type simulation struct {
	*house
	random  *rand.Rand
	id      string
	clients []*client
	referee referee
	chosen  []table.Move   // every move that a player has chosen
	heard   map[int]string // every event that anyone has been sent, by version
}

// client follows a room as the protocol says that a client should.
type client struct {
	guest    guest.ID
	conn     *line // nil while it is cut off
	listener *Listener
	outbox   []Request // on their way to the server
	sent     []Request // any of which the network may repeat

	asleepUntil time.Time

	v, game int // v is -1 until the first snapshot
	you     string
	moves   []game.Move
	over    bool
	pending *Request
}

// nearTheEdge is a start from which random games are short.
var nearTheEdge, _ = game.ParsePosition("..o../.E.w./o.n.o/.N.s./..W.. e")

func newSimulation(h *house, seed uint64) *simulation {
	setup := table.Setup{Start: nearTheEdge}
	if seed%2 == 0 {
		setup.Control = minute
	}
	if seed%4 == 0 {
		setup.Control = &[2]table.Control{{InitialMs: 8000}, {InitialMs: 8000}}
	}
	s := &simulation{house: h, random: rand.New(rand.NewPCG(seed, 0)), id: h.open(setup), heard: map[int]string{}}
	for _, who := range []guest.ID{"ada", "bo", "bo", "cy"} {
		s.clients = append(s.clients, &client{guest: who, v: -1})
	}
	s.referee.table, s.disk.onStore = *s.stored(s.id), s.judge
	return s
}

func (s *simulation) run() {
	for steps := 0; s.clients[0].game <= gamesPerSeed; steps++ {
		if steps > 200_000 {
			s.Fatal("the games have stalled")
		}
		s.step(s.clients[s.random.IntN(len(s.clients))])
		synctest.Wait()
	}
	s.converge()
	s.audit()
}

func (s *simulation) step(c *client) {
	switch n := s.random.IntN(1000); {
	case n < 2:
		s.restart()
	case n < 4:
		s.freeze()
	case n < 8:
		s.disk.set(fault(1 + s.random.IntN(int(mute))))
	case n < 30:
		s.disk.set(healthy)
	case n < 70:
		time.Sleep(time.Duration(s.random.IntN(6000)) * time.Millisecond)
	case time.Now().Before(c.asleepUntil):
	case c.conn == nil:
		s.connect(c)
	case n < 90:
		s.cut(c)
	case n < 130 && len(c.sent) > 0:
		c.outbox = append(c.outbox, c.sent[max(0, len(c.sent)-1-s.random.IntN(8))])
	case n < 400:
		s.choose(c)
	case n < 700 && len(c.outbox) > 0:
		c.listener.Ask(c.outbox[0])
		c.outbox = c.outbox[1:]
	default:
		s.receive(c, 1+s.random.IntN(6))
	}
}

// restart loses all that was in memory or on its way to a client.
func (s *simulation) restart() {
	s.stop()
	for _, c := range s.clients {
		c.conn, c.outbox = nil, nil
	}
	time.Sleep(time.Duration(s.random.IntN(120)) * time.Second)
	s.start()
	s.outageEnds()
}

// cut loses what is in flight. Half the time the server never notices.
func (s *simulation) cut(c *client) {
	c.conn.fallSilent()
	if s.random.IntN(2) == 0 {
		c.listener.Leave()
	}
	c.conn, c.outbox = nil, nil
}

func (s *simulation) connect(c *client) {
	visit := Visit{Guest: c.guest, Presence: true}
	if c.v >= 0 && s.random.IntN(8) > 0 {
		visit.Since = new(c.v)
	}
	s.isBack(c)
	c.conn = &line{onSend: s.witness}
	var err error
	c.listener, err = s.rooms.Join(s.Context(), s.id, c.conn, visit)
	s.is(err, nil)
	if c.pending != nil {
		c.outbox = append(c.outbox, *c.pending)
	}
}

// witness sees each message as the room sends it.
func (s *simulation) witness(m message) {
	if m.V == nil {
		return
	}
	if stored := len(s.disk.Events(s.id)); *m.V >= stored {
		s.Errorf("told of %s with %d events on disk", m.raw, stored)
	}
	if m.Type != "snapshot" && m.Type != "hidden" {
		if earlier, told := s.heard[*m.V]; told && earlier != m.raw {
			s.Errorf("told both %s and %s", earlier, m.raw)
		}
		s.heard[*m.V] = m.raw
	}
}

func (s *simulation) choose(c *client) {
	position := c.position()
	verb := []string{"offer", "accept", "accept", "decline"}[s.random.IntN(4)]
	var request Request
	switch n := s.random.IntN(100); {
	case c.v < 0 || c.you == "" && n >= 5:
		return
	case n < 5:
		request = s.read(`{"type":"chat","text":"hello"}`)
	case c.over:
		request = s.read(`{"type":%q,"kind":"rematch"}`, verb)
	case n < 7:
		request = s.read(`{"type":"resign"}`)
	case n < 12:
		request = s.read(`{"type":"claim"}`)
	case n < 30:
		kind := []string{table.Takeback, table.Takeback, table.Draw, table.Pause, table.Resume, table.Resume}[s.random.IntN(6)]
		request = s.read(`{"type":%q,"kind":%q}`, verb, kind)
	case c.pending == nil && c.you == position.Turn().String():
		request = s.read(`{"type":"move","ply":%d,"move":%q,"after":%d}`, position.Ply(), s.pick(position), c.v)
		c.pending, c.sent, s.chosen = &request, append(c.sent, request), append(s.chosen, request.action.(table.Move))
	default:
		return
	}
	c.outbox = append(c.outbox, request)
}

func (s *simulation) pick(p game.Position) game.Move {
	moves := game.Rules{}.AppendMoves(nil, p)
	pushes := slices.DeleteFunc(slices.Clone(moves), func(m game.Move) bool { return m.Action() != game.ActionPush })
	if len(pushes) > 0 && s.random.IntN(2) == 0 {
		moves = pushes
	}
	return moves[s.random.IntN(len(moves))]
}

func (c *client) position() game.Position {
	p := nearTheEdge
	for _, move := range c.moves {
		p, _, _ = game.Rules{}.Play(p, move)
	}
	return p
}

func (s *simulation) receive(c *client, n int) {
	messages, closed := c.conn.take(n)
	for _, m := range messages {
		s.follow(c, m)
	}
	if closed != 0 {
		c.conn, c.outbox = nil, nil
	}
}

func (s *simulation) follow(c *client, m message) {
	if m.V != nil {
		if m.Type != "snapshot" && *m.V != c.v+1 {
			s.Fatalf("%s at version %d is sent %s", c.guest, c.v, m.raw)
		}
		c.v = *m.V
	}
	switch m.Type {
	case "snapshot":
		c.game, c.you, c.moves, c.over = m.Game, m.You, m.Moves, m.Result != nil
	case "you":
		c.you = m.You
	case "moved":
		before := c.position()
		c.moves, c.pending = append(c.moves, m.Move), nil
		s.is(m.Ply, before.Ply())
		s.is(m.Cells, changedCells(before, c.position()))
	case "takenBack":
		c.moves = c.moves[:len(c.moves)-m.Plies]
		s.is(m.Position, c.position())
	case "ended":
		c.over = true
	case "newGame":
		c.game, c.moves, c.over = m.Game, nil, false
	case "error":
		c.pending = nil
	}
}

// converge lets the faults stop, and holds every client to the journal.
func (s *simulation) converge() {
	s.disk.set(healthy)
	for range 3 {
		time.Sleep(2 * time.Minute)
		for _, c := range s.clients {
			if c.conn == nil {
				s.connect(c)
			}
			synctest.Wait()
			s.receive(c, 1<<20)
		}
	}
	stored, err := Streams.Read(s.Context(), s.disk, s.id)
	s.is(err, nil)
	for _, c := range s.clients {
		s.is([]any{c.v, c.game, c.you, c.moves, c.over},
			[]any{stored.V, stored.Game.Number, stored.Viewer(c.guest).You, stored.Game.Moves(), stored.Game.Result != nil})
	}
}

// audit checks that the journal holds all that anyone was told, and that each
// of its moves was chosen in the very position that it was played in.
func (s *simulation) audit() {
	t := table.Table{ID: s.id}
	for v, data := range s.disk.Events(s.id) {
		event, err := table.Codec.Decode(data)
		s.is(err, nil)
		if moved, is := event.Change.(table.Moved); is && !slices.ContainsFunc(s.chosen, func(r table.Move) bool {
			return r.Move == moved.Move && t.ChangedAt() <= *r.After && *r.After < v
		}) {
			s.Fatalf("nobody chose %s for version %d", moved.Move, v)
		}
		before := t
		t.Apply(event)
		if stored, heard := messageOf(&before, &t, event), s.heard[v]; heard != "" {
			s.is(heard, string(stored.message))
		}
	}
}

func changedCells(from, to game.Position) map[string]string {
	cells := map[string]string{}
	for cell := range game.CellCount {
		if piece := to.At(cell); piece != from.At(cell) {
			cells[cell.String()] = piece.String()
		}
	}
	return cells
}
