package lobby

import (
	"time"
)

// Due returns the next events that follow by themselves. The party applies
// them and asks again until there are none: after every command, whenever
// someone comes or goes, and at NextDeadline.
func (l *Lobby) Due(now Moment) []Event {
	if l.Closed {
		return nil
	}
	for _, step := range []func(Moment) []Event{l.dueInMatches, l.dueInTournament, l.dueInLobby} {
		if events := step(now); len(events) > 0 {
			return events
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

// Report returns the events for a result that a match's room has reached.
func (l *Lobby) Report(m *Match, outcome Outcome, reason string) []Event {
	if m.Stage != Playing {
		return nil
	}
	events := []Event{ended{m.ID, outcome, reason}}
	if reason == reasonAbandoned && outcome != Draw {
		for side, id := range m.Players {
			if outcome == BothLose || (side == 0) != (outcome == ElephantsWin) {
				events = append(events, l.sitOut(id)...)
			}
		}
	}
	return events
}

// Restarted returns the events for a party that has just been read from its
// journal. Nobody is charged for the time since it last changed.
func (l *Lobby) Restarted() []Event {
	if t := l.Running(); t != nil && !t.IsHeld() {
		return []Event{held{Since: l.Changed}}
	}
	return nil
}

func (l *Lobby) ready(r request) ([]Event, error) {
	m := r.by.Match
	if m == nil || r.Game != 0 && r.Game != m.ID {
		return nil, stale("notCalled")
	}
	side, _ := m.SideOf(r.by.ID)
	events := changeTo(m.Ready[side], true, readied{m.ID, r.by.ID})
	if m.Tournament != nil && m.Stage == Called {
		events = append(events, changeTo(r.by.Resting, false, rested{r.by.ID, false})...)
	}
	return events, nil
}

// sitOut keeps someone who has vanished from being paired again until they return.
func (l *Lobby) sitOut(id MemberID) []Event {
	if m := l.Member(id); m.available() && m.Bot == 0 {
		return []Event{rested{id, true}}
	}
	return nil
}

func (l *Lobby) dueInMatches(now Moment) []Event {
	if t := l.Running(); t != nil && t.Format == Knockout {
		if events := l.outdated(t); events != nil {
			return events
		}
	}
	var events []Event
	for _, m := range l.Live {
		e, r := l.Member(m.Players[0]), l.Member(m.Players[1])
		switch {
		case (e.Gone || r.Gone) && (m.Stage == Playing || m.isOwed()):
			events = append(events, ended{m.ID, outcomeWhen([2]bool{!e.Gone, !r.Gone}), reasonLeft})
		case m.Stage == Playing:
		case e.Gone || r.Gone, (e.Resting || r.Resting) && m.Tournament != nil && !m.in(Knockout):
			events = append(events, cancelled{m.ID})
		case m.Ready[0] && m.Ready[1]:
			events = append(events, started{m.ID})
		case m.Tournament.IsHeld() || now.Now.Before(m.Deadline):
		case l.isDeserted(now):
			return []Event{held{Since: now.Now}}
		default:
			events = append(events, l.noShow(m)...)
		}
	}
	return events
}

func (l *Lobby) noShow(m *Match) []Event {
	events := []Event{cancelled{m.ID}}
	if m.isOwed() {
		events[0] = ended{m.ID, outcomeWhen(m.Ready), reasonNoShow}
	}
	for side, id := range m.Players {
		if !m.Ready[side] {
			events = append(events, l.sitOut(id)...)
		}
	}
	return events
}

// isDeserted reports whether every guest has vanished at once. That is the
// Wi-Fi failing rather than people leaving, and it must knock nobody out.
func (l *Lobby) isDeserted(now Moment) bool {
	expected := false
	for _, m := range l.members(func(m *Member) bool { return !m.Gone && m.Bot == 0 }) {
		if now.Present(m) {
			return false
		}
		expected = expected || l.Current.Has(m.ID)
	}
	return expected
}
