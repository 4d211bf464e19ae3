// Package hub is the Siam server as an http.Handler: rooms, their journal, the
// protocol and the pages. It wires together the packages under internal.
package hub

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"siam/hub/internal/bot"
	"siam/hub/internal/clock"
	"siam/hub/internal/cluster"
	"siam/hub/internal/lan"
	"siam/hub/internal/party"
	"siam/hub/internal/people"
	"siam/hub/internal/push"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
	"siam/hub/internal/watch"
	"siam/hub/internal/web"
)

// Hub serves Siam. It is safe for concurrent use.
type Hub struct {
	config  Config
	journal *store.Journal
	node    *cluster.Node // nil on a single server
	clock   *clock.Clock
	bots    *bot.Pool
	people  *people.Directory
	push    *push.Sender
	rooms   *room.Registry
	parties *party.Registry
	site    *web.Server
	beacon  atomic.Pointer[lan.Beacon] // set by HostParty

	watchIDs watch.IDs

	stopChores context.CancelFunc
	chores     sync.WaitGroup
}

// New opens the journal and returns a Hub that is ready to serve. The games
// that were running when it last stopped go on.
func New(config Config) (*Hub, error) {
	public, base, err := config.site()
	if err != nil {
		return nil, err
	}
	pushHosts, err := config.pushHosts()
	if err != nil {
		return nil, err
	}
	if config.Log == nil {
		config.Log = slog.Default()
	}
	config.BasePath = string(base)
	h := &Hub{config: config}
	if err := h.openJournal(context.Background()); err != nil {
		return nil, err
	}
	if err := errors.Join(h.openPeople(context.Background()), h.readWatchKeys(context.Background())); err != nil {
		h.leaveCluster()
		return nil, errors.Join(err, h.journal.Close())
	}
	h.push = push.New(push.Config{Journal: h.journal, Hosts: pushHosts, Browsers: h.browsersOf, Log: config.Log})
	h.bots = bot.NewPool()
	h.clock = clock.New(time.Now)
	streams, updates := stream.Config{Journal: h.liveJournal(), Clock: h.clock, Log: config.Log}, &party.RoomUpdates{}
	h.rooms = room.NewRegistry(room.Config{
		Config: streams, People: h.people, Thinker: h.bots, Starts: h.bots, Prover: h.bots.Prover,
		Notify: h.push.Send, Changed: updates.Send, Network: updates.Network, Paced: !config.NoRateLimit,
	})
	h.parties = party.NewRegistry(party.Config{
		Config: streams, People: h.people, Rooms: h.rooms, Updates: updates, Notify: h.push.Send, Paced: !config.NoRateLimit,
		WasDeleted: h.journal.WasDeleted,
	})
	h.site = web.New(web.Config{
		Rooms: h.rooms, Parties: h.parties, People: h.people, Bots: h.bots, Journal: h.journal, Cluster: h.webCluster(), Log: config.Log,
		Push: h.push, Watch: &h.watchIDs, Addr: config.Addr, PublicURL: public, Base: base,
		TrustedProxies: config.TrustedProxies, NoRateLimit: config.NoRateLimit,
	})
	if err := h.startChores(); err != nil {
		return nil, errors.Join(err, h.Shutdown(context.Background()))
	}
	return h, nil
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.site.ServeHTTP(w, r) }

// BasePath returns the path under which the site is served, from Config.BasePath
// or Config.PublicURL: "" or such as "/siam".
func (h *Hub) BasePath() string { return h.config.BasePath }

// Shutdown closes every socket so that its client comes back, stops the rooms
// and closes the journal. The context bounds the wait for clients. An
// http.Server's own Shutdown does not reach sockets, so call both.
func (h *Hub) Shutdown(ctx context.Context) error {
	h.stopChores()
	h.parties.Close()
	h.rooms.Close()
	h.bots.Close()
	h.signOff()
	h.leaveCluster() // before the wait for clients, so that other nodes take over at once
	err := h.site.Shutdown(ctx)
	h.push.Close()
	h.chores.Wait()
	return errors.Join(err, h.journal.Close())
}
