package cluster

import (
	"context"

	"siam/hub/internal/store"
)

// Damages is the journal's.
func (n *Node) Damages() *store.Damages { return n.journal.Damages() }

// WasDeleted is the journal's.
func (n *Node) WasDeleted(ctx context.Context, stream string) (bool, error) {
	return n.journal.WasDeleted(ctx, stream)
}
