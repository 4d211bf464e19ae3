package lobby

import (
	"slices"
	"time"

	"siam/game"
)

// Stage is how far a match has come.
type Stage string

// The stages of a match.
const (
	Called    Stage = "called" // waits for both Ready taps
	Playing   Stage = "playing"
	Over      Stage = "over"
	Cancelled Stage = "cancelled" // counts for nothing
)

// Outcome is who a match counts for.
type Outcome string

// The outcomes.
const (
	ElephantsWin Outcome = "e"
	RhinosWin    Outcome = "r"
	Draw         Outcome = "draw"
	BothLose     Outcome = "none"
)

// WinFor returns the outcome in which a side wins.
func WinFor(side game.Side) Outcome { return Outcome(side.String()) }

// The reasons that a party gives for a result. A room's own reasons pass through.
const (
	reasonNoShow    = "noShow"    // no Ready tap in time
	reasonLeft      = "left"      // left the party, or dropped out with games to play
	reasonForfeit   = "forfeit"   // by the host
	reasonCorrected = "corrected" // by the host
	reasonAbandoned = "abandoned" // a room's: no first move, or gone in mid-game
)

// Match is one game between two members, from its pairing to its result.
type Match struct {
	ID         int
	Room       string      // opens when play begins
	Players    [2]MemberID // by side
	Tournament *Tournament // nil for a friendly game
	Round      int         // from 1, in a format that is not timed
	Tie        int         // its place in a knockout's round, from 0
	Leg        int         // its number in a two-game tie
	Follows    int         // the match whose start it shares, with sides swapped
	Settings   Settings

	Stage    Stage
	Ready    [2]bool
	Deadline time.Time // for the Ready taps
	Opened   bool      // play began, so the room exists
	Outcome  Outcome
	Reason   string
	ended    int // the version at which it did
}

// Match returns the match with an ID, or nil.
func (l *Lobby) Match(id int) *Match {
	if id < 1 || id > len(l.Matches) {
		return nil
	}
	return l.Matches[id-1]
}

// Results returns up to limit finished matches, the last to end first.
func (l *Lobby) Results(limit int) []*Match {
	over := slices.DeleteFunc(slices.Clone(l.Matches), func(m *Match) bool { return m.Stage != Over })
	slices.SortFunc(over, func(a, b *Match) int { return b.ended - a.ended })
	return over[:min(len(over), limit)]
}

// IsLive reports whether the match is called or in play.
func (m *Match) IsLive() bool { return m.Stage == Called || m.Stage == Playing }

// SideOf returns a member's side, or false if they don't play in the match.
func (m *Match) SideOf(id MemberID) (game.Side, bool) {
	if m.Players[game.Rhinos] == id {
		return game.Rhinos, true
	}
	return game.Elephants, m.Players[game.Elephants] == id
}

// Winner returns who won, or nobody.
func (m *Match) Winner() MemberID {
	switch m.Outcome {
	case ElephantsWin:
		return m.Players[game.Elephants]
	case RhinosWin:
		return m.Players[game.Rhinos]
	}
	return 0
}

// WasStopped reports whether the party ended the match while its room was still playing it.
func (m *Match) WasStopped() bool {
	return m.Opened && (m.Stage == Cancelled || m.Reason == reasonLeft || m.IsByHost())
}

// IsByHost reports whether the host gave the match its result.
func (m *Match) IsByHost() bool { return m.Reason == reasonForfeit || m.Reason == reasonCorrected }

func (m *Match) between(a, b MemberID) bool {
	return m.Players == [2]MemberID{a, b} || m.Players == [2]MemberID{b, a}
}

func (m *Match) in(format Format) bool { return m.Tournament != nil && m.Tournament.Format == format }

// isOwed reports whether the match is on a schedule, so that missing it loses it.
// Any other pairing is simply called off.
func (m *Match) isOwed() bool { return m.Tournament != nil && !m.Tournament.Format.Timed() }

// outcomeWhen gives the match to the side that is there, if one is.
func outcomeWhen(there [2]bool) Outcome {
	switch {
	case there[game.Elephants]:
		return ElephantsWin
	case there[game.Rhinos]:
		return RhinosWin
	}
	return BothLose
}

// fairSides seats two members, elephants first. Those go to whoever has had
// them less in the games so far, then to whoever last had the rhinos.
func fairSides(history []*Match, a, b MemberID, now Moment) [2]MemberID {
	lean := sideDebt(history, a) - sideDebt(history, b)
	if lean < 0 || lean == 0 && now.Random.IntN(2) == 0 {
		return [2]MemberID{b, a}
	}
	return [2]MemberID{a, b}
}

// sideDebt measures how much a member is owed the elephants. Their last game
// weighs a quarter more than the others, which only settles ties.
func sideDebt(history []*Match, id MemberID) int {
	debt, last := 0, 0
	for _, m := range history {
		if side, plays := m.SideOf(id); plays && m.Opened {
			last = 2*int(side) - 1
			debt += 4 * last
		}
	}
	return debt + last
}

// release frees the players of a match that is no longer live.
func (l *Lobby) release(m *Match, at time.Time) {
	l.Live = slices.DeleteFunc(l.Live, func(live *Match) bool { return live == m })
	for _, id := range m.Players {
		if member := l.Member(id); member.Match == m {
			member.Match = nil
		}
	}
	if m.Tournament != nil {
		m.Tournament.quietSince = at
	}
}
