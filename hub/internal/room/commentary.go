package room

import (
	"context"
	"slices"

	"siam/game"
	"siam/hub/internal/actor"
	"siam/hub/internal/commentary"
	"siam/hub/internal/room/table"
	"siam/hub/internal/wire"
)

// crowdSize is the audience from which a move waits for its remark.
const crowdSize = 32

// commentator keeps the remarks on the current game, while someone wants them.
//
// It works on a goroutine of its own, and sends a message only when a move has a
// remark. A crowd's copies of the move wait for that, so that both leave in one
// packet: a second write to each would cost as much as the first.
type commentator struct {
	asked   bool         // some listener has asked for commentary
	seen    *table.Table // the table when there was last nothing to do
	working bool
	holding bool // some listeners are

	game    table.Game // what the remarks are on
	remarks []commentary.Remark
	edition int    // counts the changes to remarks
	whole   []byte // all of them as a message, once someone has needed it
}

// hearsCommentary follows the rule for aids. The players of a serious game have
// those once it is over, but get its commentary with the review.
func (r *room) hearsCommentary(l *Listener) bool {
	if l.Behind != "" && !r.table.ViewerOf(r.config.People.Of(l.Behind)).Aids {
		return false
	}
	return l.Commentary && l.viewer.Aids && (l.viewer.You == "" || r.table.Setup.Friendly || r.table.Game.Result == nil)
}

// offerCommentary brings one listener up to date, and has Tend look for work if need be.
func (r *room) offerCommentary(l *Listener) {
	c := &r.commentator
	c.asked = c.asked || l.Commentary
	if !r.hearsCommentary(l) {
		return
	}
	if c.current(&r.table.Game) {
		c.tell(l, nil)
	} else {
		c.seen = nil
	}
}

// holdForRemark holds a crowd's messages back, if the table has a move that before lacks.
func (r *room) holdForRemark(before *table.Table) {
	if !r.commentator.asked || len(r.audience.all) < crowdSize || len(r.table.Game.Steps) <= len(before.Game.Steps) {
		return
	}
	r.commentator.holding = true
	for _, l := range r.audience.all {
		l.holding = l.holding || l.viewer.You == "" && r.hearsCommentary(l)
	}
}

func (r *room) releaseCrowd() {
	if r.commentator.holding {
		r.commentator.holding = false
		for _, l := range r.audience.all {
			l.release()
		}
	}
}

// comment keeps the commentary going, and holds nobody back for a remark that is not on its way.
func (r *room) comment() {
	if r.startRemarks(); !r.commentator.working {
		r.releaseCrowd()
	}
}

// startRemarks starts on the moves that have no remarks yet, if anyone is there to hear them.
func (r *room) startRemarks() {
	c, t := &r.commentator, r.table
	if !c.asked || c.working || c.seen == t {
		return
	}
	seen := c.seen
	c.seen = t
	if c.current(&t.Game) {
		if seen == nil || !t.SameViewers(seen) {
			r.tellCommentary(nil)
		}
		return
	}
	if !slices.ContainsFunc(r.audience.all, r.hearsCommentary) {
		return
	}

	c.working = true
	ctx, keep := r.actor.Context(), c.shared(&t.Game)
	r.workers.Go(func() {
		var remarks []commentary.Remark
		if err := actor.Contain(func() { remarks = r.config.remarksOn(ctx, t, keep) }); err != nil {
			r.config.Log.Warn("the commentary failed", "room", t.ID, "error", err)
		}
		r.actor.Post(func(r *room) { r.takeRemarks(t.Game, keep, remarks) })
	})
}

func (c *Config) remarksOn(ctx context.Context, t *table.Table, skip int) []commentary.Remark {
	g := commentary.Game{Rules: t.Game.Rules, Positions: []game.Position{t.Game.Start}, Moves: t.Game.Moves(), Limit: table.MaxPlies}
	for _, step := range t.Game.Steps {
		g.Positions = append(g.Positions, step.Position)
	}
	if c.Prover == nil || t.Setup.NoAdvice {
		return commentary.Remarks(g, skip, nil)
	}
	return commentary.Remarks(g, skip, c.Prover(ctx, g.Rules, len(g.Moves)-skip))
}

// takeRemarks replaces the remarks after the first keep moves. The game may
// have gone on meanwhile, which Tend then finds.
func (r *room) takeRemarks(g table.Game, keep int, remarks []commentary.Remark) {
	c := &r.commentator
	had := len(c.remarks)
	c.working, c.seen, c.game = false, nil, g
	c.remarks = slices.DeleteFunc(c.remarks, func(remark commentary.Remark) bool { return remark.Moves > keep })
	var change []byte
	if len(remarks) > 0 || len(c.remarks) < had {
		c.remarks, c.whole = append(c.remarks, remarks...), nil
		c.edition++
		change = commentaryMessage(keep, remarks)
	}
	r.tellCommentary(change)
	r.releaseCrowd()
	if c.current(&r.table.Game) {
		c.seen = r.table
	}
}

func (r *room) tellCommentary(change []byte) {
	for _, l := range r.audience.all {
		if r.hearsCommentary(l) {
			r.commentator.tell(l, change)
		}
	}
}

// tell sends the latest change to a listener who has all before it, and the whole to any other.
func (c *commentator) tell(l *Listener, change []byte) {
	switch {
	case l.told && l.edition == c.edition:
	case l.told && l.edition == c.edition-1 && change != nil:
		l.share(change)
	default:
		if c.whole == nil {
			c.whole = commentaryMessage(0, c.remarks)
		}
		l.share(c.whole)
	}
	l.told, l.edition = true, c.edition
}

func commentaryMessage(keep int, remarks []commentary.Remark) []byte {
	return wire.Encode(wire.Commentary{Type: "commentary", Keep: keep, Remarks: append([]commentary.Remark{}, remarks...)})
}

// shared counts the first moves that a game has in common with the one that the remarks are on.
func (c *commentator) shared(g *table.Game) (n int) {
	if g.Rules != c.game.Rules || g.Start != c.game.Start {
		return 0
	}
	for n < min(len(g.Steps), len(c.game.Steps)) && g.Steps[n].Move == c.game.Steps[n].Move {
		n++
	}
	return n
}

func (c *commentator) current(g *table.Game) bool {
	return len(g.Steps) == len(c.game.Steps) && c.shared(g) == len(g.Steps)
}
