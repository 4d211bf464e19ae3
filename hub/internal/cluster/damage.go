package cluster

import "siam/hub/internal/store"

// Damages is the journal's, so that what a room or a party meets as it loads is recorded there.
func (n *Node) Damages() *store.Damages { return n.journal.Damages() }
