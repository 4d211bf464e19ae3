package hub

import (
	"context"
	"errors"
	"net/http"

	"siam/hub/internal/cluster"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
	"siam/hub/internal/web"
)

// openJournal opens the database. On PostgreSQL it also makes the Hub a node of
// a cluster. On a single server h.node stays nil, and the rest of this file
// changes nothing.
func (h *Hub) openJournal(ctx context.Context) (err error) {
	config := h.config
	switch {
	case config.Database == "" && config.PeerAddr != "":
		return errors.New("an address for peers is set, but no PostgreSQL database to share with them")
	case config.Database == "" && config.DataDir == "":
		return errors.New("no data folder is set")
	case config.Database == "":
		h.journal, err = store.OpenSQLite(ctx, config.DataDir)
		return err
	case config.PeerAddr == "" && !config.Addr.IsValid():
		return errors.New("a node needs an address at which its peers reach it")
	case config.PeerAddr == "":
		config.PeerAddr = config.Addr.String()
	}
	if h.journal, err = store.OpenPostgres(ctx, config.Database); err != nil {
		return err
	}
	if h.node, err = cluster.New(ctx, h.journal, config.PeerAddr, config.Log); err != nil {
		return errors.Join(err, h.journal.Close())
	}
	return nil
}

// liveJournal is the journal for live rooms and parties. In a cluster, loading
// one takes its lease and each write checks it.
func (h *Hub) liveJournal() stream.Journal {
	if h.node == nil {
		return h.journal
	}
	return h.node
}

// registries are what this server runs, by kind of stream.
func (h *Hub) registries() map[string]cluster.Registry {
	return map[string]cluster.Registry{table.Kind: h.rooms, lobby.Kind: h.parties}
}

func (h *Hub) leaveCluster() {
	if h.node == nil {
		return
	}
	// The others take over by themselves, only later, so this stop has not failed.
	if err := h.node.Leave(context.Background()); err != nil {
		h.config.Log.Warn("left the cluster without a word", "error", err)
	}
}

func (h *Hub) webCluster() web.Cluster {
	if h.node == nil {
		return nil
	}
	return webNode{h.node}
}

// webNode is a node as the routes see it.
type webNode struct{ *cluster.Node }

func (n webNode) Route(w http.ResponseWriter, r *http.Request, caller web.Caller, stream string, serve func() error) error {
	local, err := n.Node.Route(w, r, stream, cluster.Client(caller))
	if local {
		return serve()
	}
	return err
}

func (n webNode) Forwarded(r *http.Request) (web.Caller, bool) {
	client, ok := n.Node.Forwarded(r)
	return web.Caller(client), ok
}
