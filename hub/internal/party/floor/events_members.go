package floor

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

func (e opened) apply(f *Floor, _ time.Time) { f.Title, f.Settings = e.Title, e.Settings }

type hosted struct {
	Guest guest.ID `json:"guest"`
}

func (e hosted) apply(f *Floor, _ time.Time) { f.hosts = newest(append(f.hosts, e.Guest)) }

type keyed struct {
	Digest string `json:"digest"`
}

func (e keyed) apply(f *Floor, _ time.Time) { f.keys = newest(append(f.keys, e.Digest)) }

func newest[T any](list []T) []T { return list[max(0, len(list)-MaxHosts):] }

type configured struct {
	Settings Settings `json:"settings"`
}

func (e configured) apply(f *Floor, _ time.Time) { f.Settings = e.Settings }

type closed struct{}

func (closed) apply(f *Floor, _ time.Time) {
	f.Closed = true
	for _, m := range f.Members {
		f.stopAsking(m)
	}
}

type joined struct {
	Guest guest.ID `json:"guest,omitzero"`
	Name  string   `json:"name"`
	Bot   int      `json:"bot,omitzero"`
}

func (e joined) apply(f *Floor, at time.Time) {
	m := &Member{ID: MemberID(len(f.Members) + 1), Guest: e.Guest, Name: e.Name, Bot: e.Bot}
	f.Members = append(f.Members, m)
	if e.Guest != "" {
		f.byGuest[e.Guest] = m
	}
	f.toBackOfLine(m, at)
}

func (f *Floor) toBackOfLine(m *Member, at time.Time) { m.turn, m.waitingSince = f.Version, at }

type returned struct {
	Member MemberID `json:"member"`
	Name   string   `json:"name"`
}

func (e returned) apply(f *Floor, at time.Time) {
	m := f.Member(e.Member)
	m.Name, m.Gone, m.Removed, m.Resting = e.Name, false, false, false
	f.toBackOfLine(m, at)
}

type left struct {
	Member  MemberID `json:"member"`
	Removed bool     `json:"removed,omitzero"`
}

func (e left) apply(f *Floor, _ time.Time) {
	m := f.Member(e.Member)
	f.dropOut(m)
	m.Gone, m.Removed, m.code = true, e.Removed, ""
}

func (f *Floor) dropOut(m *Member) {
	if m.available() {
		m.dropped = f.Version
	}
	f.stopAsking(m)
}

type renamed struct {
	Member MemberID `json:"member"`
	Name   string   `json:"name"`
}

func (e renamed) apply(f *Floor, _ time.Time) { f.Member(e.Member).Name = e.Name }

type muted struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e muted) apply(f *Floor, _ time.Time) { f.Member(e.Member).Muted = e.On }

type rested struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e rested) apply(f *Floor, at time.Time) {
	m := f.Member(e.Member)
	if e.On {
		f.dropOut(m)
	} else {
		f.toBackOfLine(m, at)
	}
	m.Resting = e.On
}

type codeIssued struct {
	Member  MemberID  `json:"member"`
	Digest  string    `json:"digest"`
	Expires time.Time `json:"expires"`
}

func (e codeIssued) apply(f *Floor, _ time.Time) {
	m := f.Member(e.Member)
	m.code, m.codeExpires = e.Digest, e.Expires
}

// rejoined gives a member's place to another guest, and uses up its code.
type rejoined struct {
	Member MemberID `json:"member"`
	Guest  guest.ID `json:"guest"`
}

func (e rejoined) apply(f *Floor, _ time.Time) {
	m := f.Member(e.Member)
	delete(f.byGuest, m.Guest)
	if double := f.byGuest[e.Guest]; double != nil {
		double.Guest = ""
	}
	m.Guest, m.code, f.byGuest[e.Guest] = e.Guest, "", m
}

type sought struct {
	Member MemberID `json:"member"`
	On     bool     `json:"on"`
}

func (e sought) apply(f *Floor, at time.Time) {
	m := f.Member(e.Member)
	m.Seeking = e.On
	f.toBackOfLine(m, at)
}

type challenged Challenge

func (e challenged) apply(f *Floor, at time.Time) {
	withdrawn{e.From}.apply(f, at)
	f.Challenges = append(f.Challenges, Challenge(e))
}

// withdrawn ends a member's challenge, of which they have at most one.
type withdrawn struct {
	From MemberID `json:"from"`
}

func (e withdrawn) apply(f *Floor, _ time.Time) {
	f.Challenges = slices.DeleteFunc(f.Challenges, func(c Challenge) bool { return c.From == e.From })
}

func (f *Floor) stopAsking(m *Member) {
	m.Seeking = false
	f.Challenges = slices.DeleteFunc(f.Challenges, func(c Challenge) bool { return c.From == m.ID || c.To == m.ID })
}
