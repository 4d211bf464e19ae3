package table

import (
	"time"

	"siam/game"
	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/stream/event"
)

// Call is who asks for an action, with the facts that the table cannot know.
type Call struct {
	Guest  guest.ID // the id under which the room knows the caller
	Person guest.Person
	Now    time.Time
	Lag    time.Duration // the round trip to the player whose turn it is
	Left   [2]time.Time  // by side, when its player last left; zero while they are here
	// Grace is, by side, how much longer its player is waited for after an outage.
	Grace   [2]time.Duration
	Outages []clock.Outage
	Waiting []guest.ID // those in the queue who are here
	// Found is what a search has found after a NoStart.
	Found [][]game.Move
}

// since returns the time that has passed since a moment, less any outages.
func (c Call) since(then time.Time) time.Duration {
	return c.Now.Sub(then) - clock.Lost(c.Outages, then)
}

// Action is something asked of a table. Every action is plain data.
type Action interface {
	decide(t *Table, call Call) ([]Change, error)
}

// Decide returns the events that an action leads to, or a refusal. An action
// that asks for what is already so leads to none.
func (t *Table) Decide(action Action, call Call) ([]Event, error) {
	if t.V >= maxVersion && !t.finishes(action, call) {
		return nil, errFull
	}
	changes, err := action.decide(t, call)
	return event.Stamp(call.Now, t.markFirstAct(call.Guest, changes)), err
}

// player returns the caller's side.
func (t *Table) player(call Call) (game.Side, error) {
	if call.Guest == "" {
		return 0, errNoToken
	}
	side, seated := t.sideOf(call.Guest)
	if !seated {
		return 0, refusal.NotSeated.New("notSeated")
	}
	return side, nil
}

// playerInGame returns the caller's side in a game that is on.
func (t *Table) playerInGame(call Call) (game.Side, error) {
	side, err := t.player(call)
	switch {
	case err != nil:
		return 0, err
	case t.Game.Result != nil:
		return 0, refusal.NotPlaying.New("gameOver")
	case !t.Playing():
		return 0, refusal.NotPlaying.New("notBegun")
	}
	return side, nil
}

var errNoToken = refusal.NoToken.New("noToken")
