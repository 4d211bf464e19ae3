package floor

import "slices"

// committed returns those whom the running tournament may call at any time,
// which keeps them out of friendly games.
func (f *Floor) committed() []MemberID {
	t := f.Running()
	switch {
	case t == nil:
		return nil
	case t.Format == Knockout:
		return t.Bracket().survivors()
	}
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(id MemberID) bool { return f.Member(id).Resting })
}

// Free returns the members who could begin a friendly game, longest waiting first.
func (f *Floor) Free() []*Member {
	committed := f.committed()
	return f.inLine(func(m *Member) bool { return !m.Gone && m.Match == nil && !slices.Contains(committed, m.ID) })
}

func (f *Floor) checkFree(m *Member) error {
	switch {
	case m.Match != nil:
		return stale("busy", "name", m.Name)
	case slices.Contains(f.committed(), m.ID):
		return stale("committed", "name", m.Name)
	}
	return nil
}

func (f *Floor) seek(r request) ([]Event, error) {
	if err := f.checkFree(r.by); err != nil && r.on() {
		return nil, err
	}
	return changeTo(r.by.Seeking, r.on(), sought{r.by.ID, r.on()}), nil
}

func (f *Floor) hasChallenged(from, to MemberID) bool {
	return slices.ContainsFunc(f.Challenges, func(c Challenge) bool { return c.From == from && c.To == to })
}

func (f *Floor) challenge(r request) ([]Event, error) {
	other, err := f.named(r)
	if err != nil {
		return nil, err
	}
	if other == r.by {
		return nil, notAllowed("self")
	}
	for _, m := range []*Member{r.by, other} {
		if err := f.checkFree(m); err != nil {
			return nil, err
		}
	}
	if other.Bot > 0 || other.Seeking && r.here(other) || f.hasChallenged(other.ID, r.by.ID) {
		return []Event{f.friendly(r.by, other, r.Moment)}, nil
	}
	if other.Resting {
		return nil, stale("resting", "name", other.Name)
	}
	return changeTo(f.hasChallenged(r.by.ID, other.ID), true, challenged{r.by.ID, other.ID, r.Now.Add(ChallengeWait)}), nil
}

func (f *Floor) accept(r request) ([]Event, error) {
	if !f.hasChallenged(r.Member, r.by.ID) {
		return nil, stale("noChallenge")
	}
	return f.challenge(r)
}

// decline turns a member's challenge down, or takes back one's own to them.
func (f *Floor) decline(r request) ([]Event, error) {
	switch {
	case f.hasChallenged(r.Member, r.by.ID):
		return []Event{withdrawn{r.Member}}, nil
	case f.hasChallenged(r.by.ID, r.Member):
		return []Event{withdrawn{r.by.ID}}, nil
	}
	return nil, nil
}

// friendly pairs two who have both just asked to play, so neither need tap Ready.
func (f *Floor) friendly(a, b *Member, now Moment) Event {
	return paired{Room: now.NewRoom(), Players: fairSides(f.Matches, a.ID, b.ID, now), Friendly: true, Ready: [2]bool{true, true}}
}

func (f *Floor) dueInLobby(now Moment) []Event {
	for _, c := range f.Challenges {
		if !now.Now.Before(c.Expires) {
			return []Event{withdrawn{c.From}}
		}
	}
	if !slices.ContainsFunc(f.Members, func(m *Member) bool { return m.Seeking }) {
		return nil
	}
	if seekers := slices.DeleteFunc(f.Free(), func(m *Member) bool { return !m.Seeking || !now.here(m) }); len(seekers) > 1 {
		return []Event{f.friendly(seekers[0], seekers[1], now)}
	}
	return nil
}
