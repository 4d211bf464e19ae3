package room

import (
	"context"
	"errors"
	"time"

	"siam/game"
	"siam/hub/internal/actor"
	"siam/hub/internal/clock"
	"siam/hub/internal/room/table"
	"siam/hub/internal/stream"
)

// Thinker chooses the computer's moves. The time remaining is zero in an
// untimed game.
type Thinker interface {
	Think(ctx context.Context, rules game.Rules, start game.Position, moves []game.Move, level int, remaining time.Duration) (game.Move, error)
}

// thought is the search for the computer's move, which runs on a goroutine of
// its own.
type thought struct {
	cancel context.CancelFunc // nil while nobody thinks
	about  int                // the version at which its position arose
	retry  clock.Pause        // after a failure
}

func (t *thought) stop() {
	if t.cancel != nil {
		t.cancel()
		t.cancel = nil
	}
}

// think keeps a search going exactly while the computer is to move. It returns
// when to call it again, if that is not after the next change.
func (r *room) think(now time.Time) time.Time {
	t, thought := r.table, &r.thought
	level := t.BotToMove()
	if level == 0 || thought.about != t.ChangedAt() {
		thought.stop()
	}
	if level == 0 || thought.cancel != nil {
		return time.Time{}
	}
	if thought.retry.Lasts(now) {
		return thought.retry.End()
	}

	var remaining time.Duration
	if deadline, timed := t.Deadline(0); timed {
		remaining = max(deadline.Sub(now), time.Millisecond)
	}
	ctx, cancel := context.WithCancel(r.actor.Context())
	thought.cancel, thought.about = cancel, t.ChangedAt()
	rules, start, moves, v := t.Game.Rules, t.Game.Start, t.Game.Moves(), t.V
	r.workers.Go(func() {
		var move game.Move
		var err error
		panicked := actor.Contain(func() { move, err = r.config.Thinker.Think(ctx, rules, start, moves, level, remaining) })
		r.actor.Post(func(r *room) {
			if ctx.Err() == nil {
				r.playThought(table.BotMove{Move: move, After: v}, errors.Join(err, panicked))
			}
		})
	})
	return time.Time{}
}

func (r *room) playThought(move table.BotMove, err error) {
	r.thought.stop()
	if err == nil {
		err = r.act("", move)
	}
	if err != nil {
		r.thought.retry = clock.PauseFor(r.config.Clock.Now(), stream.RetryPause)
		r.config.Log.Warn("the computer could not move", "room", r.table.ID, "error", err)
	}
}
