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
	return changeTo(l.IsHost(browser), true, hosted{browser}), nil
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
	m := l.Member(r.Member)
	switch {
	case r.Member == 0:
		return nil, missing("member")
	case m == nil || m.Bot > 0:
		return nil, errNoMember
	}
	return []Change{codeIssued{m.ID, l.codeDigest(r.Secret), r.Now.Add(CodeLife)}}, nil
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
	var changes []Change
	if held := l.MemberOf(r.guest); held != nil && held != m {
		changes = l.giveUp(held)
	}
	if r.by == nil && m.Gone {
		if err := l.checkSpace(m); err != nil {
			return nil, err
		}
	}
	changes = append(changes, rejoined{m.ID, r.guest})
	if !m.available() {
		changes = append(changes, returned{m.ID, l.distinct(m.Name, m)})
	}
	return changes, nil
}
