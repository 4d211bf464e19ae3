package table

import (
	"slices"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

// A player who opens their game in another browser is a stranger to the room.
// They ask for their seat, and the opponent lets them in as a newcomer, who
// shares it with the first browser. An opponent could let in a browser of their
// own, so the first browser can throw its newcomers out, and undo what they did.

const (
	maxNewcomers = 4  // for one seat
	maxUndoable  = 32 // in a room, with those whose seat has been given up
	keptLosses   = 32 // how many guests are remembered as having lost a seat
)

// Newcomer is a guest who shares another's seat.
type Newcomer struct {
	Guest  guest.ID `json:"guest"`
	Holder guest.ID `json:"holder"`

	before  *Table // the play as it was before they first acted; nil until then
	letInAt int    // the version at which they came
	stoodAt int    // the version at which the seat was given up, or 0
}

// shares reports whether the newcomer has the seat. Otherwise only the undo remains.
func (n Newcomer) shares() bool { return n.stoodAt == 0 }

// Loss is why a guest has no seat, though they had one or asked for one.
type Loss string

// The losses.
const (
	SeatCarried Loss = "carried"
	SeatRefused Loss = "refused"
	ThrownOut   Loss = "thrownOut"
)

type loss struct {
	guest guest.ID
	why   Loss
}

// HolderFor returns the guest whose seat a newcomer shares, and any other guest as they are.
func (t *Table) HolderFor(who guest.ID) guest.ID { return holderFor(t.Newcomers, who) }

func holderFor(newcomers []Newcomer, who guest.ID) guest.ID {
	for _, n := range newcomers {
		if n.Guest == who && n.shares() {
			return n.Holder
		}
	}
	return who
}

// NewcomersOf lists those who share a guest's seat.
func (t *Table) NewcomersOf(holder guest.ID) (guests []guest.ID) {
	for _, n := range t.Newcomers {
		if n.Holder == holder && n.shares() {
			guests = append(guests, n.Guest)
		}
	}
	return guests
}

// sharers lists, by side, those who share each seat.
func (t *Table) sharers() (guests [2][]guest.ID) {
	for side, player := range t.Seats {
		if player != nil {
			guests[side] = t.NewcomersOf(player.Guest)
		}
	}
	return guests
}

func (t *Table) lose(who guest.ID, why Loss) {
	t.losses = slices.DeleteFunc(slices.Clone(t.losses), func(l loss) bool { return l.guest == who })
	if why != "" {
		t.losses = append(t.losses[max(len(t.losses)-keptLosses+1, 0):], loss{who, why})
	}
	t.viewersAt = t.V
}

func (t *Table) lossOf(who guest.ID) Loss {
	if i := slices.IndexFunc(t.losses, func(l loss) bool { return l.guest == who }); i >= 0 && !t.Seated(who) {
		return t.losses[i].why
	}
	return ""
}

// askCode is shown to the one who asks and to the opponent, who can compare it by other means.
// A name would be a way to speak to a player during the game.
func (t *Table) askCode() string { return t.asked.Guest.Alias(t.ID)[:4] }

// seating is what a guest has to know of all this.
func (t *Table) seating(who guest.ID) wire.Seating {
	seating := wire.Seating{Newcomer: t.HolderFor(who) != who, Lost: string(t.lossOf(who))}
	for _, n := range t.Newcomers {
		if n.Holder == who {
			seating.Shared++
		}
	}
	switch {
	case t.asked == nil:
	case t.asked.Guest == who:
		seating.Asking = t.askCode()
	case t.Seated(who):
		side, _ := t.sideOf(t.asked.Holder)
		seating.Asked, seating.AskedFor = t.askCode(), side.String()
	}
	return seating
}

// AskSeat asks the opponent for the seat of a player who is away.
type AskSeat struct{ Side game.Side }

func (a AskSeat) decide(t *Table, call Call) ([]Change, error) {
	holder, opponent := t.Seats[a.Side], t.Seats[a.Side.Other()]
	switch lost := t.lossOf(call.Guest); {
	case call.Guest == "":
		return nil, errNoToken
	case t.Setup.Party != "":
		return nil, refusal.NotAllowed.New("partyCarry")
	case t.Seated(call.Guest):
		return nil, errAlreadySeated
	case holder == nil || holder.Guest == "":
		return nil, refusal.NotAllowed.Saying("seat.errNobody")
	case opponent == nil || opponent.Guest == "" || opponent.Guest == holder.Guest:
		return nil, refusal.NotAllowed.Saying("seat.errNoOpponent")
	case t.asked != nil && t.asked.Guest == call.Guest && t.asked.Holder == holder.Guest:
		return nil, nil
	case call.Left[a.Side].IsZero():
		return nil, refusal.NotAllowed.New("stillHere")
	case lost == SeatRefused || lost == ThrownOut || slices.Contains(t.muted, call.Guest):
		return nil, refusal.NotAllowed.Saying("seat.errRefused")
	case t.asked != nil:
		return nil, refusal.NotAllowed.Saying("seat.errAsked")
	case len(t.NewcomersOf(holder.Guest)) >= maxNewcomers:
		return nil, refusal.NotAllowed.Saying("seat.errMany", "max", maxNewcomers)
	case len(t.Newcomers) >= maxUndoable:
		return nil, refusal.NotAllowed.New("roomFull")
	}
	return []Change{SeatAsked{Newcomer{Guest: call.Guest, Holder: holder.Guest}}}, nil
}

// SeatAsked records an AskSeat. It stands until it is answered, since the opponent may come days later.
type SeatAsked struct{ Newcomer }

func (c SeatAsked) apply(t *Table, _ time.Time) { t.asked, t.viewersAt = &c.Newcomer, t.V }

// AnswerSeat answers the request with a Code. Only the opponent can say yes.
// Either player can say no, and so can the one who asked, to take it back.
type AnswerSeat struct {
	Code string
	Yes  bool
}

func (a AnswerSeat) decide(t *Table, call Call) ([]Change, error) {
	asked := t.asked
	if asked == nil || a.Code != t.askCode() {
		return nil, refusal.Stale.Saying("seat.errGone")
	}
	if !a.Yes && call.Guest == asked.Guest {
		return []Change{SeatAnswered{Withdrawn: true}}, nil
	}
	if _, err := t.player(call); err != nil {
		return nil, err
	}
	if a.Yes && t.HolderFor(call.Guest) == asked.Holder {
		return nil, refusal.NotAllowed.Saying("seat.errOpponentOnly")
	}
	return []Change{SeatAnswered{Yes: a.Yes}}, nil
}

// SeatAnswered records an AnswerSeat.
type SeatAnswered struct {
	Yes       bool `json:"yes,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
}

func (c SeatAnswered) apply(t *Table, _ time.Time) {
	switch {
	case c.Yes:
		t.Newcomers = append(slices.Clip(t.Newcomers), Newcomer{Guest: t.asked.Guest, Holder: t.asked.Holder, letInAt: t.V})
		t.lose(t.asked.Guest, "")
		t.unqueue(t.asked.Guest)
	case !c.Withdrawn:
		t.lose(t.asked.Guest, SeatRefused)
	}
	t.asked, t.viewersAt = nil, t.V
}

// markFirstAct puts a NewcomerActed before the first changes that a newcomer makes to the game.
func (t *Table) markFirstAct(who guest.ID, changes []Change) []Change {
	isFirst := slices.ContainsFunc(t.Newcomers, func(n Newcomer) bool { return n.Guest == who && n.shares() && n.before == nil })
	if !isFirst || len(changes) == 0 {
		return changes
	}
	if _, chat := changes[0].(Said); chat {
		return changes
	}
	return append([]Change{NewcomerActed{who}}, changes...)
}

// NewcomerActed marks the state that throwing a newcomer out goes back to.
type NewcomerActed struct {
	Guest guest.ID `json:"guest"`
}

func (c NewcomerActed) apply(t *Table, _ time.Time) {
	// It holds no earlier tables, or each would double the work of a carry.
	before := &Table{V: t.V, Seats: t.Seats, Score: t.Score, Game: t.Game, Past: t.Past, Learner: t.Learner}
	t.changeNewcomers(func(n *Newcomer) {
		if n.Guest == c.Guest && n.before == nil {
			n.before = before
		}
	})
}

func (t *Table) changeNewcomers(change func(*Newcomer)) {
	t.Newcomers = slices.Clone(t.Newcomers)
	for i := range t.Newcomers {
		change(&t.Newcomers[i])
	}
}

// seatFreed ends what depended on a seat's holder. It comes before the seat is cleared.
func (t *Table) seatFreed(holder guest.ID) {
	t.asked, t.viewersAt = nil, t.V
	t.changeNewcomers(func(n *Newcomer) {
		if n.Holder == holder && n.shares() {
			n.stoodAt = t.V
		}
	})
	t.Newcomers = slices.DeleteFunc(t.Newcomers, func(n Newcomer) bool { return !n.shares() && n.before == nil })
}

// ThrowOut takes the caller's seat from all who were let share it, and undoes what they did.
type ThrowOut struct{}

func (ThrowOut) decide(t *Table, call Call) ([]Change, error) {
	for _, n := range t.Newcomers {
		if call.is(n.Holder) {
			return []Change{NewcomersThrownOut{n.Holder}}, nil
		}
	}
	return nil, refusal.Stale.Saying("seat.errNoNewcomer")
}

// NewcomersThrownOut records a ThrowOut. The seats, games and score go back to before
// the first act of any of them, with a fresh turn, and their chat lines go. Games that other people have finished stay.
type NewcomersThrownOut struct {
	Holder guest.ID `json:"holder"`
}

func (c NewcomersThrownOut) apply(t *Table, at time.Time) {
	theirs := func(n Newcomer) bool { return n.Holder == c.Holder }
	var back *Table
	involved := []guest.ID{c.Holder}
	for _, n := range t.Newcomers {
		if !theirs(n) {
			continue
		}
		involved = append(involved, n.Guest)
		t.lose(n.Guest, ThrownOut)
		t.Chat = slices.DeleteFunc(slices.Clone(t.Chat), func(line Line) bool { return line.Guest == n.Guest && line.Side != nil })
		if n.before != nil && (back == nil || n.before.V < back.V) {
			back = n.before
		}
	}
	if back != nil {
		t.goBackTo(back, t.gamesOfOthers(back, involved), at)
	}
	t.Newcomers = slices.DeleteFunc(slices.Clone(t.Newcomers), theirs)
	t.asked, t.resetAt = nil, t.V
}

// gamesOfOthers lists the games that have been finished since an earlier table, by none of some guests.
func (t *Table) gamesOfOthers(back *Table, involved []guest.ID) []Game {
	games := t.Games()
	return slices.DeleteFunc(games[min(len(back.Past), len(games)):], func(g Game) bool {
		return g.Result == nil || g.Result == back.Game.Result ||
			slices.ContainsFunc(g.Players[:], func(p Player) bool { return slices.Contains(involved, p.Guest) })
	})
}

// goBackTo restores the play of an earlier table, whose game comes after those that are kept.
// What belongs to the room and not to its games stays, and nobody who was thrown out returns.
func (t *Table) goBackTo(back *Table, kept []Game, at time.Time) {
	t.Seats, t.Score, t.Game, t.Past, t.Learner = back.Seats, back.Score, back.Game, slices.Concat(back.Past, kept), back.Learner
	for i := len(back.Past); i < len(t.Past); i++ {
		t.Past[i].Number = i + 1
	}
	t.Game.Number = len(t.Past) + 1
	t.changeNewcomers(func(n *Newcomer) {
		if n.stoodAt > back.V {
			n.stoodAt = 0
		}
		if n.before != nil && n.before.V > back.V {
			n.before = nil
		}
	})
	t.Newcomers = slices.DeleteFunc(t.Newcomers, func(n Newcomer) bool { return n.letInAt > back.V })
	t.Game.Steps, t.Offer, t.carry = slices.Clip(t.Game.Steps), nil, [2]*CarryIssued{}
	t.startTurn(t.Game.left, at)
	for _, side := range Sides {
		if t.Seats[side] != nil {
			t.unqueue(t.Seats[side].Guest)
		}
	}
}
