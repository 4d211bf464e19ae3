package lobby

import (
	"time"
)

// Due returns the next changes that follow by themselves. The party applies
// them and asks again until there are none: after every command, whenever
// someone comes or goes, and at NextDeadline.
func (l *Lobby) Due(now Moment) []Change {
	if l.Closed {
		return nil
	}
	for _, step := range []func(Moment) []Change{l.dueInMatches, l.dueInTournament, l.dueInLobby} {
		if changes := step(now); len(changes) > 0 {
			return changes
		}
	}
	return nil
}

// NextDeadline returns the first time after now at which something may fall due, or zero.
func (l *Lobby) NextDeadline(now time.Time) time.Time {
	var next time.Time
	consider := func(t time.Time) {
		if t.After(now) && (next.IsZero() || t.Before(next)) {
			next = t
		}
	}
	for _, c := range l.Challenges {
		consider(c.Expires)
	}
	t := l.Running()
	if t == nil || t.IsHeld() {
		return next
	}
	consider(t.Ends)
	consider(l.LastCall())
	for _, m := range l.Live {
		if m.Stage == Called {
			consider(m.Deadline)
		}
	}
	if t.Format == Arena {
		for _, m := range l.members(l.isWaiting) {
			consider(m.waitingSince.Add(rematchWait))
		}
	}
	return next
}

// Report returns the changes for a result that a match's room has reached.
func (l *Lobby) Report(m *Match, outcome Outcome, reason string) []Change {
	if m.Stage != Playing {
		return nil
	}
	changes := []Change{ended{m.ID, outcome, reason}}
	if reason == reasonAbandoned && outcome != Draw {
		for side, id := range m.Players {
			if outcome == BothLose || (side == 0) != (outcome == ElephantsWin) {
				changes = append(changes, l.sitOut(id)...)
			}
		}
	}
	return changes
}

func (l *Lobby) ready(r request) ([]Change, error) {
	m := r.by.Match
	if m == nil || r.Game != 0 && r.Game != m.ID {
		return nil, stale("notCalled")
	}
	side, _ := m.SideOf(r.by.ID)
	changes := changeTo(m.Ready[side], true, readied{m.ID, r.by.ID})
	if m.Tournament != nil && m.Stage == Called {
		changes = append(changes, changeTo(r.by.Resting, false, rested{r.by.ID, false})...)
	}
	return changes, nil
}

// sitOut keeps someone who has vanished from being paired again until they return.
func (l *Lobby) sitOut(id MemberID) []Change {
	if m := l.Member(id); m.available() && m.Bot == 0 {
		return []Change{rested{id, true}}
	}
	return nil
}

func (l *Lobby) dueInMatches(now Moment) []Change {
	if t := l.Running(); t != nil && t.Format == Knockout {
		if changes := l.outdated(t); changes != nil {
			return changes
		}
	}
	var changes []Change
	for _, m := range l.Live {
		e, r := l.Member(m.Players[0]), l.Member(m.Players[1])
		switch {
		case (e.Gone || r.Gone) && (m.Stage == Playing || m.isOwed()):
			changes = append(changes, ended{m.ID, outcomeWhen([2]bool{!e.Gone, !r.Gone}), reasonLeft})
		case m.Stage == Playing:
		case e.Gone || r.Gone, (e.Resting || r.Resting) && m.Tournament != nil && !m.in(Knockout) && !m.in(Swiss):
			changes = append(changes, cancelled{m.ID})
		case m.Ready[0] && m.Ready[1]:
			changes = append(changes, started{m.ID})
		case m.Tournament.IsHeld() || !now.isPast(m.Deadline):
		case l.isDeserted(now):
			return []Change{held{Since: now.Now}}
		default:
			changes = append(changes, l.noShow(m)...)
		}
	}
	return changes
}

func (l *Lobby) noShow(m *Match) []Change {
	changes := missedCall(m)
	if m.isOwed() {
		changes = []Change{ended{m.ID, outcomeWhen(m.Ready), reasonNoShow}}
	}
	for side, id := range m.Players {
		if !m.Ready[side] {
			changes = append(changes, l.sitOut(id)...)
		}
	}
	return changes
}
