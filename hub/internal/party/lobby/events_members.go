package lobby

import (
	"slices"
	"time"

	"siam/hub/internal/guest"
)

// The events of the party itself, and of who is in it.

type opened struct {
	Title    string   `json:"title,omitzero"`
	Settings Settings `json:"settings"`
}

func (e opened) apply(l *Lobby, _ time.Time) { l.Title, l.Settings = e.Title, e.Settings }

type keyed struct {
	Digest string `json:"digest"`
}

func (e keyed) apply(l *Lobby, _ time.Time) { l.keys = newest(append(l.keys, e.Digest)) }

func newest[T any](list []T) []T { return list[max(0, len(list)-MaxHosts):] }

type configured struct {
	Settings Settings `json:"settings"`
}

func (e configured) apply(l *Lobby, _ time.Time) { l.Settings = e.Settings }

type closed struct{}

func (closed) apply(l *Lobby, _ time.Time) {
	l.Closed, l.claims = true, nil
	for _, m := range l.Members {
		l.stopAsking(m)
	}
}

type joined struct {
	Guest guest.ID `json:"guest,omitzero"`
	Name  string   `json:"name"`
	Bot   int      `json:"bot,omitzero"`
	// Place is the entry that is taken over, from one who left without playing.
	Place MemberID `json:"place,omitzero"`
}

func (e joined) apply(l *Lobby, at time.Time) {
	m := &Member{ID: MemberID(len(l.Members) + 1), Guest: e.Guest, Name: e.Name, Bot: e.Bot}
	if before := l.Member(e.Place); before != nil {
		delete(l.byGuest, before.Guest)
		l.dropClaims(func(c Claim) bool { return c.Member == e.Place })
		m.ID, l.Members[e.Place-1] = e.Place, m
	} else {
		l.Members = append(l.Members, m)
	}
	if e.Guest != "" {
		l.byGuest[e.Guest] = m
		l.dropClaimOf(e.Guest)
	}
	l.toBackOfLine(m, at)
}

func (l *Lobby) toBackOfLine(m *Member, at time.Time) { m.turn, m.waitingSince = l.Version, at }

type returned struct {
	Member MemberID `json:"member"`
	Name   string   `json:"name"`
}

func (e returned) apply(l *Lobby, at time.Time) {
	m := l.Member(e.Member)
	m.Name, m.Gone, m.Removed, m.Resting = e.Name, false, false, false
	l.dropClaimOf(m.Guest)
	l.toBackOfLine(m, at)
}

type left struct {
	Member  MemberID `json:"member"`
	Removed bool     `json:"removed,omitzero"`
}

func (e left) apply(l *Lobby, _ time.Time) {
	m := l.Member(e.Member)
	l.dropOut(m)
	m.Gone, m.Removed, m.code = true, e.Removed, ""
	if e.Removed {
		l.declineClaims(func(c Claim) bool { return c.Member == m.ID || c.Guest == m.Guest })
	}
}

func (l *Lobby) dropOut(m *Member) {
	if m.available() {
		m.dropped = l.Version
	}
	l.stopAsking(m)
}

type renamed struct {
	Member MemberID `json:"member"`
	Name   string   `json:"name"`
}

func (e renamed) apply(l *Lobby, _ time.Time) { l.Member(e.Member).Name = e.Name }

type muted struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e muted) apply(l *Lobby, _ time.Time) { l.Member(e.Member).Muted = e.On }

type rested struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e rested) apply(l *Lobby, at time.Time) {
	m := l.Member(e.Member)
	if e.On {
		l.dropOut(m)
	} else {
		m.Notice = Notice{}
		l.toBackOfLine(m, at)
	}
	m.Resting = e.On
}

type codeIssued struct {
	Member  MemberID  `json:"member"`
	Digest  string    `json:"digest"`
	Expires time.Time `json:"expires"`
}

func (e codeIssued) apply(l *Lobby, _ time.Time) {
	m := l.Member(e.Member)
	m.code, m.codeExpires = e.Digest, e.Expires
}

// rejoined gives a member's place to another guest, and uses up its code. Other claims to it are declined.
type rejoined struct {
	Member MemberID `json:"member"`
	Guest  guest.ID `json:"guest"`
}

func (e rejoined) apply(l *Lobby, _ time.Time) {
	m := l.Member(e.Member)
	delete(l.byGuest, m.Guest)
	if double := l.byGuest[e.Guest]; double != nil {
		double.Guest = ""
	}
	m.Guest, m.code, l.byGuest[e.Guest] = e.Guest, "", m
	l.dropClaimOf(e.Guest)
	l.declineClaims(func(c Claim) bool { return c.Member == m.ID })
}

type sought struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e sought) apply(l *Lobby, at time.Time) {
	m := l.Member(e.Member)
	m.Seeking, m.Notice = e.On, Notice{}
	l.toBackOfLine(m, at)
}

type challenged Challenge

func (e challenged) apply(l *Lobby, at time.Time) {
	withdrawn{e.From}.apply(l, at)
	l.Member(e.From).Notice = Notice{}
	l.Challenges = append(l.Challenges, Challenge(e))
}

// withdrawn ends a member's challenge, of which they have at most one.
type withdrawn struct {
	From MemberID `json:"from"`
}

func (e withdrawn) apply(l *Lobby, _ time.Time) {
	l.Challenges = slices.DeleteFunc(l.Challenges, func(c Challenge) bool { return c.From == e.From })
}

func (l *Lobby) stopAsking(m *Member) {
	m.Seeking = false
	for _, c := range l.Challenges {
		if c.To == m.ID {
			l.notify(c.From, noticeUnavailable, c.To)
		}
	}
	l.Challenges = slices.DeleteFunc(l.Challenges, func(c Challenge) bool { return c.From == m.ID || c.To == m.ID })
}
