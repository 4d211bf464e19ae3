package room

import (
	"context"

	"siam/game"
	"siam/hub/internal/actor"
	"siam/hub/internal/commentary"
	"siam/hub/internal/guest"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
)

// maxRooms is how many rooms one server holds in memory.
const maxRooms = 50_000

// Config is what rooms depend on.
type Config struct {
	stream.Config
	Paced   bool // each guest has a share of what a room stores
	Thinker Thinker
	Starts  StartFinder // nil if only the book has fair starts
	// Prover, if set, lends the engine to the commentary on so many moves.
	Prover func(ctx context.Context, rules game.Rules, moves int) commentary.Prover
	// Notify, if set, takes notices for players who are not looking. It must not block.
	Notify func(notice.Notice)
	People guest.People // nil if no browsers are joined
	// Changed, if set, hears of each event and of each player's coming and going
	// in a party's room. It runs on the room's goroutine, and must not block.
	Changed func(View)
	// Network, if set, says what a party knows of its guests' network. It must not block.
	Network func(party string) Network
}

// View is a room at one moment. It is the reader's own.
type View struct {
	table.Table
	Here    [2]bool   // by side, whether the seat is taken by someone connected
	Conns   [2][]Conn // in a party's room, by side, their connections
	Visited bool      // in a party's room, someone is connected, if only to watch
}

func (r *room) view() View {
	view := View{Table: *r.table, Conns: r.presence.conns, Visited: r.presence.visited}
	for side, player := range r.table.Seats {
		view.Here[side] = player != nil && r.presence.left[side].IsZero()
	}
	return view
}

// Registry is the way to every room. It is safe for concurrent use.
type Registry struct {
	*actor.Registry[*room]
	config *Config
}

// NewRegistry returns a registry that holds no room yet. Close ends it.
func NewRegistry(config Config) *Registry {
	if config.People == nil {
		config.People = guest.Strangers{}
	}
	return &Registry{actor.New(config.load, config.Clock.Now, maxRooms, config.Log), &config}
}

// Open stores a new room under a new id.
func (g *Registry) Open(ctx context.Context, opening table.Opening) (string, error) {
	events, err := g.config.firstEvents(ctx, opening)
	if err != nil {
		return "", err
	}
	t, err := Streams.Create(ctx, g.config.Journal, events)
	if err != nil {
		return "", err
	}
	return t.ID, g.start(ctx, t)
}

// OpenAs stores a new room under a given id, or returns stream.ErrExists.
func (g *Registry) OpenAs(ctx context.Context, id string, opening table.Opening) error {
	events, err := g.config.firstEvents(ctx, opening)
	if err != nil {
		return err
	}
	t, err := Streams.CreateAs(ctx, g.config.Journal, id, events)
	if err != nil {
		return err
	}
	return g.start(ctx, t)
}

// start loads a new room that has something to do at once.
func (g *Registry) start(ctx context.Context, t *table.Table) error {
	if !t.Awake() {
		return nil
	}
	return g.Wake(ctx, t.ID)
}

// Act carries out an action on a guest's behalf. Those of a party name no guest.
func (g *Registry) Act(ctx context.Context, id string, who guest.ID, action table.Action) error {
	return g.Do(ctx, id, func(r *room) error { return r.act(r.table.Knows(g.config.People.Of(who)), action) })
}

// View returns a room as it stands.
func (g *Registry) View(ctx context.Context, id string) (View, error) {
	var view View
	err := g.Do(ctx, id, func(r *room) error {
		view = r.view()
		return nil
	})
	return view, err
}

// ViewAs is View for a visitor, whom the room's maker may be keeping out.
func (g *Registry) ViewAs(ctx context.Context, id string, who guest.Person) (View, error) {
	view, err := g.View(ctx, id)
	if err == nil {
		err = view.Admits(who)
	}
	return view, err
}

// Join adds a connection to a room, which brings it up to date and keeps it so.
func (g *Registry) Join(ctx context.Context, id string, conn Conn, visit Visit) (*Listener, error) {
	l := &Listener{Visit: visit, conn: conn}
	err := g.Do(ctx, id, func(r *room) error {
		if err := r.table.Admits(g.config.People.Of(visit.Guest)); err != nil {
			return err
		}
		l.actor = r.actor
		r.follow(l)
		r.welcome(l)
		r.offerCommentary(l)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return l, nil
}
