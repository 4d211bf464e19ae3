package room

import (
	"context"
	"errors"
	"time"

	"siam/game"
	"siam/hub/internal/room/table"
)

// findWait is how long anyone waits for a search for fair starts, its wait for a core included.
const findWait = 5 * time.Second

// StartFinder searches for fair starts where the engine's book has none. It may find none.
type StartFinder interface {
	FindStarts(ctx context.Context, rules game.Rules, start game.Position) ([][]game.Move, error)
}

func (c *Config) findStarts(ctx context.Context, need table.NoStart) ([][]game.Move, error) {
	if c.Starts == nil {
		return nil, need
	}
	ctx, cancel := context.WithTimeout(ctx, findWait)
	defer cancel()
	found, err := c.Starts.FindStarts(ctx, need.Rules, need.Start)
	if err == nil && len(found) == 0 {
		err = need
	}
	return found, err
}

// firstEvents returns those of a new room, after a search for its fair start if that takes one.
// A party's game must begin come what may, so it does without a start that cannot be found.
func (c *Config) firstEvents(ctx context.Context, opening table.Opening) ([]table.Event, error) {
	events, err := opening.Events(c.Clock.Now())
	need, searches := errors.AsType[table.NoStart](err)
	if !searches {
		return events, err
	}
	if opening.Found, err = c.findStarts(ctx, need); err != nil {
		if opening.Party == "" {
			return nil, err
		}
		opening.FairStart = false
	}
	return opening.Events(c.Clock.Now())
}

// CheckFairStart returns table.NoStart for rules under which no room could have a fair start.
// It may search for one, and the rooms that follow then find it at once.
func (g *Registry) CheckFairStart(ctx context.Context, rules game.Rules) error {
	_, err := g.config.firstEvents(ctx, table.Opening{Setup: table.Setup{Rules: rules, Start: game.Start(), FairStart: true}})
	return err
}

// answerAfterSearch looks for fair starts on another goroutine, and then answers a request that needs one.
func (r *room) answerAfterSearch(l *Listener, request Request, need table.NoStart) {
	config, actor := r.config, r.actor
	r.workers.Go(func() {
		var err error
		request.found, err = config.findStarts(actor.Context(), need)
		actor.Post(func(r *room) {
			if err != nil {
				l.reply(request, err)
			} else {
				r.answer(l, request)
			}
		})
	})
}
