package lobby

import (
	"slices"

	"siam/hub/internal/refusal"
	"siam/hub/internal/wire"
)

func (l *Lobby) join(r request) ([]Change, error) {
	name, err := wire.CleanName(r.Name)
	if err != nil || r.by != nil {
		return nil, err
	}
	before := l.MemberOf(r.guest)
	if before != nil && before.Removed {
		return nil, notAllowed("removed")
	}
	changes, err := l.makeSpace(before, r.Moment)
	if err != nil {
		return nil, err
	}
	if before == nil {
		return append(changes, joined{Guest: r.guest, Name: l.distinct(name, nil), Place: l.sparePlace(r.Moment)}), nil
	}
	if before.Muted {
		name = before.Name
	}
	return append(changes, returned{before.ID, l.distinct(name, before)}), nil
}

// makeSpace returns the changes that let in one more member, who may be one that
// left. In a full club, one who is absent leaves, and can come back as anyone who left can.
func (l *Lobby) makeSpace(returning *Member, now Moment) ([]Change, error) {
	if returning == nil && len(l.Members) >= maxEver && l.sparePlace(now) == 0 {
		return nil, refusal.NotAllowed.Saying("club.errRosterFull", "max", maxEver)
	}
	if len(l.members(func(m *Member) bool { return !m.Gone })) < MaxMembers {
		return nil, nil
	}
	if absent := l.longestAbsent(now); absent != nil {
		return []Change{left{Member: absent.ID}}, nil
	}
	return nil, notAllowed("full", "max", MaxMembers)
}

// distinct numbers a name that looks like another member's, so that the wall and
// the standings tell two Adas apart. One who left keeps their name only if they
// have a result to go with it.
func (l *Lobby) distinct(name string, owner *Member) string {
	var taken []string
	for _, m := range l.Members {
		if m != owner && (!m.Gone || l.hasHistory(m)) {
			taken = append(taken, m.Name)
		}
	}
	return wire.Distinct(name, taken)
}

func (l *Lobby) hasHistory(m *Member) bool {
	return l.Current != nil && l.Current.Has(m.ID) ||
		slices.ContainsFunc(l.Matches, func(match *Match) bool { return slices.Contains(match.Players[:], m.ID) })
}

// leave also takes a latecomer who has had no game out of the tournament, or each would add to its schedule.
func (l *Lobby) leave(r request) ([]Change, error) {
	return append(changeTo(l.passesThrough(r.by), false, struck{r.by.ID}), left{Member: r.by.ID}), nil
}

func (l *Lobby) remove(r request) ([]Change, error) {
	m, err := l.named(r)
	if err != nil {
		return nil, err
	}
	return []Change{left{m.ID, true}}, nil
}

func (l *Lobby) rename(r request) ([]Change, error) {
	// One who is gone can be renamed too, since they stay in the standings.
	m := l.Member(r.Member)
	if m == nil {
		return nil, errNoMember
	}
	name, err := wire.CleanName(r.Name)
	if err != nil {
		return nil, err
	}
	// A name on the wall is speech too.
	if m.Muted && !l.byHost(r) {
		return nil, notAllowed("muted")
	}
	name = l.distinct(name, m)
	return changeTo(m.Name, name, renamed{m.ID, name}), nil
}

func (l *Lobby) rest(r request) ([]Change, error) {
	m, err := l.named(r)
	if err != nil {
		return nil, err
	}
	return changeTo(m.Resting, r.on(), rested{m.ID, r.on()}), nil
}

func (l *Lobby) mute(r request) ([]Change, error) {
	m, err := l.named(r)
	if err != nil {
		return nil, err
	}
	return changeTo(m.Muted, r.on(), muted{m.ID, r.on()}), nil
}

// botNames are peaks of old Siam, and read the same in every language.
var botNames = [wire.BotLevels]string{"Suthep", "Kradueng", "Mokoju", "Chiang Dao", "Inthanon"}

func (l *Lobby) addBot(r request) ([]Change, error) {
	if err := wire.CheckLevel(r.Level); err != nil {
		return nil, err
	}
	if len(l.members(func(m *Member) bool { return m.Bot > 0 && !m.Gone })) >= MaxBots {
		return nil, notAllowed("manyBots", "max", MaxBots)
	}
	changes, err := l.makeSpace(nil, r.Moment)
	if err != nil {
		return nil, err
	}
	return append(changes, joined{Name: l.distinct(botNames[r.Level-1], nil), Bot: r.Level, Place: l.sparePlace(r.Moment)}), nil
}
