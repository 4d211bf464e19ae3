package table

import "siam/hub/internal/refusal"

const (
	// maxVersion bounds a room's journal, and so the time that it takes to load.
	// Past it the game in hand can be finished, and nothing else done.
	maxVersion = 50_000
	// playersReserve is the end of a journal, which spectators cannot fill.
	playersReserve = 5_000
)

var errFull = refusal.NotAllowed.New("roomFull")

// Advances reports whether an action plays, ends or begins a game. Sent again, it
// stores nothing more, so it needs no pace but that of the game.
func Advances(action Action) bool {
	switch a := action.(type) {
	case Move, Resign, Claim, Accept, AcceptTerms:
		return true
	case Propose:
		return a.Kind == Resume || a.Kind == Rematch
	}
	return false
}

// CheckSpectator refuses a spectator the chat and the queue, once only the players' reserve is left.
func (t *Table) CheckSpectator(action Action) error {
	switch action.(type) {
	case Say, JoinQueue:
		if t.V >= maxVersion-playersReserve {
			return errFull
		}
	}
	return nil
}

// finishes reports whether a full room still takes an action. No loop of these
// stores events for ever: each offer needs a move or an answer before the next.
func (t *Table) finishes(action Action, call Call) bool {
	endsOrResumes := func(kind string) bool { return kind == Resume || kind == Draw && !t.Game.Paused }
	switch a := action.(type) {
	case Move, BotMove, Resign, Claim, Timeout, Warn, StartClock, Extend, ThrowOut:
		return true
	case Forfeit, Rest, Reseat, Mute:
		return true // on a party's word
	case Rename:
		return t.Setup.Party != ""
	case Propose:
		return endsOrResumes(a.Kind)
	case Accept:
		return a.Kind == Resume || a.Kind == Draw
	case Decline:
		return a.Kind == Draw && t.Offer != nil && !t.Holds(call.Guest, t.Offer.Side)
	}
	return false
}
