package lobby

import (
	"cmp"
	"math"
	"slices"
)

// Line returns who waits for a game in a timed format, next first.
func (l *Lobby) Line() []*Member {
	t := l.Running()
	if t == nil || !t.Format.Timed() {
		return nil
	}
	line := l.inLine(l.isWaiting)
	if t.Format == WinnerStays {
		if i := slices.Index(line, l.holder(t)); i > 0 {
			holder := line[i]
			line = slices.Insert(slices.Delete(line, i, i+1), 0, holder)
		}
	}
	return line
}

// timeUp ends a timed format: at once with a hard stop, and otherwise when its last game does.
func (l *Lobby) timeUp(t *Tournament) []Change {
	if !t.HardStop && l.isPlaying(t) {
		return nil
	}
	var changes []Change
	for _, m := range l.Live {
		if m.Tournament == t {
			e, r := m.Players[0], m.Players[1]
			changes = append(changes, cancelled{m.ID}, notified{e, noticeTimeUp, r}, notified{r, noticeTimeUp, e})
		}
	}
	return append(changes, finished{})
}

// holder returns who keeps the table: the last game's winner, unless they have
// stepped away since. After a draw, both go to the back of the line.
func (l *Lobby) holder(t *Tournament) *Member {
	for _, m := range slices.Backward(t.Matches) {
		if m.Stage != Over {
			continue
		}
		if winner := l.Member(m.Winner()); winner != nil && winner.dropped < m.ended {
			return winner
		}
		break
	}
	return nil
}

// dueAtTheTable calls the next in line even if their phone sleeps, as most do
// in a queue: the wall shows their name, and they have the time to tap Ready.
func (l *Lobby) dueAtTheTable(t *Tournament, now Moment) []Change {
	if line := l.Line(); len(line) > 1 && !l.isPlaying(t) {
		return l.call(paired{Players: fairSides(t.Matches, line[0].ID, line[1].ID, now)}, now)
	}
	return nil
}

// dueInArena gives whoever has waited longest the opponent that they have met
// least, and of those the nearest in points. Two who have just played each
// other wait a little for someone else, if another game may free someone.
func (l *Lobby) dueInArena(t *Tournament, now Moment) []Change {
	line := slices.DeleteFunc(l.Line(), func(m *Member) bool { return !now.here(m) })
	if len(line) < 2 {
		return nil
	}
	a := line[0]
	points, met := make([]float64, len(l.Members)+1), make([]int, len(l.Members)+1) // by member
	var last MemberID
	for _, m := range t.Matches {
		if m.Stage != Over {
			continue
		}
		for side, score := range scores[m.Outcome] {
			points[m.Players[side]] += score
		}
		if side, plays := m.SideOf(a.ID); plays {
			last = m.Players[side.Other()]
			met[last]++
		}
	}
	others := slices.DeleteFunc(slices.Clone(line[1:]), func(b *Member) bool { return b.ID == last })
	if len(others) == 0 {
		if l.isPlaying(t) && now.Now.Before(a.waitingSince.Add(rematchWait)) {
			return nil
		}
		others = line[1:]
	}
	b := slices.MinFunc(others, func(x, y *Member) int {
		return cmp.Or(
			cmp.Compare(met[x.ID], met[y.ID]),
			cmp.Compare(math.Abs(points[a.ID]-points[x.ID]), math.Abs(points[a.ID]-points[y.ID])),
		)
	})
	return l.call(paired{Players: fairSides(t.Matches, a.ID, b.ID, now)}, now)
}
