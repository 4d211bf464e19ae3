package party

import (
	"context"
	"net/netip"

	"siam/hub/internal/actor"
	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/refusal"
	"siam/hub/internal/room"
	"siam/hub/internal/stream"
	"siam/hub/internal/stream/event"
	"siam/hub/internal/wire"
)

// maxParties is how many parties one server holds in memory. It is twice what all the sockets of one address can keep there.
const maxParties = 20_000

var (
	// ErrNoParty is the refusal for a party that does not exist.
	ErrNoParty = refusal.NotFound.Saying("partyrefusal.noParty")
	// ErrClosed is the refusal for a party that its host has closed.
	ErrClosed = refusal.NotAllowed.Saying("partyrefusal.closed")
)

// Config is what parties depend on.
type Config struct {
	stream.Config
	// Notify, if set, takes a notice for each player who is called. It must not block.
	Notify func(notice.Notice)
	Paced  bool         // each guest has a share of what a party stores
	People guest.People // nil if no browsers are joined
	// WasDeleted, if set, says whether a room has been deleted.
	WasDeleted func(ctx context.Context, room string) (bool, error)
	Rooms      *room.Registry
	Updates    *RoomUpdates // whose Send and Network the rooms call

	computerGames *computerGames
}

// Registry is the way to every party. It is safe for concurrent use.
type Registry struct {
	*actor.Registry[*party]
	config *Config
}

// NewRegistry returns a registry that holds no party yet. Close it before the rooms'.
func NewRegistry(config Config) *Registry {
	if config.People == nil {
		config.People = guest.Strangers{}
	}
	config.computerGames = &computerGames{running: map[budget]int{}}
	g := &Registry{actor.New(config.load, config.Clock.Now, maxParties, config.Log), &config}
	config.Updates.wake = g.Start
	return g
}

// Open stores a new party, and returns its id and the key of the host's private
// link. The title may be empty, and the host nobody yet.
func (g *Registry) Open(ctx context.Context, title string, host guest.ID) (id, key string, err error) {
	if wire.FitName(title) == "" {
		title = ""
	} else if title, err = wire.CleanName(title); err != nil {
		return "", "", err
	}
	key = newKey()
	opened, err := Streams.Create(ctx, g.config.Journal, event.Stamp(g.config.Clock.Now(), lobby.Open(title, host, key)))
	if err != nil {
		return "", "", err
	}
	return opened.ID, key, nil
}

// Resume returns a new key to a party that is not closed, for whoever runs the
// server. Only digests of the earlier keys are stored, so those can't be shown
// again; they still work. A party that has rested overnight begins a new evening.
func (g *Registry) Resume(ctx context.Context, id string) (string, error) {
	key := newKey()
	return key, g.Do(ctx, id, func(p *party) error {
		if p.lobby.Closed {
			return ErrClosed
		}
		now := p.config.Clock.Now()
		return p.commit(append(p.lobby.NextEvening(now), lobby.Key(key)), now)
	})
}

// Act carries out a guest's command, and returns the secret that it issued, if any.
// mayPlay is the caller's budget of computers that play with nobody there, or nil for no limit.
func (g *Registry) Act(ctx context.Context, id string, who guest.ID, c lobby.Command, mayPlay func(computers int) bool) (secret string, err error) {
	err = g.Do(ctx, id, func(p *party) (err error) {
		if secret, err = p.act(who, c); err == nil && c.Type == "start" && mayPlay != nil {
			p.chargeComputers(mayPlay)
		}
		return err
	})
	return secret, err
}

// IsHost reports whether a guest has the host's powers.
func (g *Registry) IsHost(ctx context.Context, id string, who guest.ID) (is bool, err error) {
	err = g.Do(ctx, id, func(p *party) error {
		is = p.isHost(who)
		return nil
	})
	return is, err
}

// Snapshot is a party as one guest sees it.
type Snapshot struct {
	Title    string
	Settings wire.PartySettings
	IsHost   bool
	Message  []byte // the whole "party" message
}

// Snapshot returns a party as it stands.
func (g *Registry) Snapshot(ctx context.Context, id string, who guest.ID, from netip.Addr) (Snapshot, error) {
	var s Snapshot
	err := g.read(ctx, id, from, func(p *party) error {
		s = Snapshot{p.lobby.Title, p.lobby.Settings.Wire(), p.isHost(who), p.update(&Listener{guest: who}, p.describe(), p.config.Clock.Now())}
		return nil
	})
	return s, err
}
