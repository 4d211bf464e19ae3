package lobby

import "slices"

// committed returns those whom the running tournament may call at any time,
// which keeps them out of friendly games.
func (l *Lobby) committed() []MemberID {
	t := l.Running()
	switch {
	case t == nil:
		return nil
	case t.Format == Knockout:
		return t.Bracket().survivors()
	}
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(id MemberID) bool { return l.Member(id).Resting })
}

// Free returns the members who could begin a friendly game, longest waiting first.
func (l *Lobby) Free() []*Member {
	committed := l.committed()
	return l.inLine(func(m *Member) bool { return !m.Gone && m.Match == nil && !slices.Contains(committed, m.ID) })
}

func (l *Lobby) checkFree(m *Member) error {
	switch {
	case m.Match != nil:
		return stale("busy", "name", m.Name)
	case slices.Contains(l.committed(), m.ID):
		return stale("committed", "name", m.Name)
	}
	return nil
}

func (l *Lobby) seek(r request) ([]Change, error) {
	if err := l.checkFree(r.by); err != nil && r.on() {
		return nil, err
	}
	return changeTo(r.by.Seeking, r.on(), sought{r.by.ID, r.on()}), nil
}

func (l *Lobby) hasChallenged(from, to MemberID) bool {
	return slices.ContainsFunc(l.Challenges, func(c Challenge) bool { return c.From == from && c.To == to })
}

func (l *Lobby) challenge(r request) ([]Change, error) {
	other, err := l.named(r)
	if err != nil {
		return nil, err
	}
	if other == r.by {
		return nil, notAllowed("self")
	}
	for _, m := range []*Member{r.by, other} {
		if err := l.checkFree(m); err != nil {
			return nil, err
		}
	}
	if other.Bot > 0 || other.Seeking && r.here(other) || l.hasChallenged(other.ID, r.by.ID) {
		return []Change{l.friendly(r.by, other, r.Moment)}, nil
	}
	if other.Resting {
		return nil, stale("resting", "name", other.Name)
	}
	return changeTo(l.hasChallenged(r.by.ID, other.ID), true, challenged{r.by.ID, other.ID, r.Now.Add(ChallengeWait)}), nil
}

func (l *Lobby) accept(r request) ([]Change, error) {
	if !l.hasChallenged(r.Member, r.by.ID) {
		return nil, stale("noChallenge")
	}
	return l.challenge(r)
}

// decline turns a member's challenge down, or takes back one's own to them.
func (l *Lobby) decline(r request) ([]Change, error) {
	switch {
	case l.hasChallenged(r.Member, r.by.ID):
		return []Change{withdrawn{r.Member}, notified{r.Member, noticeDeclined, r.by.ID}}, nil
	case l.hasChallenged(r.by.ID, r.Member):
		return []Change{withdrawn{r.by.ID}}, nil
	}
	return nil, nil
}

// friendly pairs two who have both just asked to play, so neither need tap Ready.
func (l *Lobby) friendly(a, b *Member, now Moment) Change {
	return paired{Room: now.NewRoom(), Players: fairSides(l.Matches, a.ID, b.ID, now), Friendly: true, Ready: [2]bool{true, true}}
}

func (l *Lobby) dueInLobby(now Moment) []Change {
	for _, c := range l.Challenges {
		if !now.Now.Before(c.Expires) {
			return []Change{withdrawn{c.From}, notified{c.From, noticeLapsed, c.To}, notified{c.To, noticeMissedChallenge, c.From}}
		}
	}
	if !slices.ContainsFunc(l.Members, func(m *Member) bool { return m.Seeking }) {
		return nil
	}
	if seekers := slices.DeleteFunc(l.Free(), func(m *Member) bool { return !m.Seeking || !now.here(m) }); len(seekers) > 1 {
		return []Change{l.friendly(seekers[0], seekers[1], now)}
	}
	return nil
}
