package lobby

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"siam/hub/internal/guest"
)

func (l *Lobby) becomeHost(r request) ([]Change, error) {
	if !slices.Contains(l.keys, guest.Digest(r.Secret)) {
		return nil, notAllowed("wrongKey")
	}
	browser := cmp.Or(r.Caller.Browser, r.guest) // it keeps the powers if a join is undone
	return changeTo(l.IsHost(browser), true, hosted{Guest: browser}), nil
}

func (l *Lobby) issueKey(r request) ([]Change, error) { return []Change{Key(r.Secret)}, nil }

// codeDigest reads a rejoin code as people type it: in any case, with spaces or dashes.
func (l *Lobby) codeDigest(code string) string {
	return guest.Digest(l.ID + " " + strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, code))
}

// issueCode serves for one who has left or was removed too: it is how the host lets them back.
func (l *Lobby) issueCode(r request) ([]Change, error) {
	m, err := l.placeNamed(r)
	if err != nil {
		return nil, err
	}
	return []Change{codeIssued{m.ID, l.codeDigest(r.Secret), r.Now.Add(CodeLife)}}, nil
}

// placeNamed returns the person that a request names, even one who is gone.
func (l *Lobby) placeNamed(r request) (*Member, error) {
	m := l.Member(r.Member)
	switch {
	case r.Member == 0:
		return nil, missing("member")
	case m == nil || m.Bot > 0:
		return nil, errNoMember
	}
	return m, nil
}

// PlaceOf returns the member whose place a rejoin code gives.
func (l *Lobby) PlaceOf(code string, now time.Time) (*Member, error) {
	digest := l.codeDigest(code)
	i := slices.IndexFunc(l.Members, func(m *Member) bool { return m.code == digest && now.Before(m.codeExpires) })
	if i < 0 {
		return nil, notAllowed("wrongCode")
	}
	return l.Members[i], nil
}

func (l *Lobby) rejoin(r request) ([]Change, error) {
	m, err := l.PlaceOf(r.Secret, r.Now)
	if err != nil {
		return nil, err
	}
	return l.givePlace(m, r.guest, r.Moment)
}

// givePlace returns the changes that hand a member's place to a guest, who
// has shown its code or whose claim is approved.
func (l *Lobby) givePlace(m *Member, to guest.ID, now Moment) (changes []Change, err error) {
	held := l.MemberOf(to)
	if m.Gone && (held == nil || held.Gone) {
		if changes, err = l.makeSpace(m, now); err != nil {
			return nil, err
		}
	}
	if held != nil && held != m {
		changes = append(changes, l.giveUp(held)...)
	}
	changes = append(changes, rejoined{m.ID, to})
	if !m.available() || l.IsAbsent(m, now) {
		changes = append(changes, returned{m.ID, l.distinct(m.Name, m)})
	}
	return changes, nil
}
