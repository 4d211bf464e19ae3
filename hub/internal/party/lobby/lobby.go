// Package lobby is a party as plain data: who is there, who plays whom, and
// how the tournament stands. It does no I/O and has no goroutine.
//
// Decide turns a command into changes and changes nothing. Due does the same
// for what follows by itself, such as the next pairing or a missed deadline.
// Apply changes the lobby and decides nothing, so a stored party never depends
// on today's checks.
package lobby

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"siam/hub/internal/guest"
)

// The limits of a party.
const (
	MaxMembers = 200  // at once, computers included
	maxEver    = 1000 // with those who have left after playing
	MaxBots    = 32
	MaxHosts   = 20 // hosts who have acted, others, and private links; the oldest gives way
)

// How long a party waits.
const (
	ReadyWait     = 60 * time.Second // for both Ready taps, and for the last games that someone owes
	FirstMoveWait = 45 * time.Second
	ChallengeWait = 60 * time.Second
	CodeLife      = 10 * time.Minute
	rematchWait   = 20 * time.Second // in an arena, for an opponent other than the last
)

// Lobby is one party. Its goroutine owns it.
type Lobby struct {
	ID       string
	Version  int       // how many changes have been applied
	Changed  time.Time // when the last of them happened
	Title    string
	Settings Settings // for friendly games, and for the next tournament
	Closed   bool

	activeHosts []guest.ID
	hosts       []guest.ID // who have only opened a private link
	keys        []string   // digests of the host's private links

	Members     []*Member // by ID, from 1
	byGuest     map[guest.ID]*Member
	Challenges  []Challenge
	Matches     []*Match // by ID, from 1
	Live        []*Match // called or in play
	pinned      int      // the match that the host last pinned on the wall
	Tournaments []*Tournament
	// Current is the tournament that runs, or that has ended and is still on show.
	Current *Tournament

	club
}

// New returns the lobby of a party before its first event.
func New(id string) *Lobby { return &Lobby{ID: id, byGuest: map[guest.ID]*Member{}} }

// Moment is all that a decision takes from outside the journal.
type Moment struct {
	Now     time.Time
	Caller  guest.Person       // whoever gives the command, if there is one
	Present func(*Member) bool // whether a guest has the lobby or their game open
	Away    bool               // no phone answers, whatever is open
	Heard   time.Time          // when a phone last answered; zero if none is being asked
	NewRoom func() string
	Random  *rand.Rand

	Unattended bool                    // nobody has been connected for a while
	Origins    map[guest.ID]netip.Addr // for a claim, the addresses of those who claim, where known
}

func (m Moment) here(member *Member) bool { return member.Bot > 0 || m.Present(member) }

// MemberID numbers a member within the party, from 1. Zero is nobody.
type MemberID int

// Member is a guest or a computer in the party.
type Member struct {
	ID      MemberID
	Guest   guest.ID // empty for a computer
	Name    string
	Bot     int  // the computer's level
	Resting bool // sits out until they say otherwise
	Gone    bool
	Removed bool // gone, and may not come back
	Muted   bool
	Seeking bool   // takes the next free opponent
	Match   *Match // the one that they are called to, or play
	Notice  Notice

	waitingSince time.Time
	turn         int // orders those who wait: the version at which they began to
	dropped      int // the version at which they last became unavailable
	lateTo       int // the number of the last tournament that they entered after its draw
	code         string
	codeExpires  time.Time
}

func (m *Member) available() bool { return !m.Gone && !m.Resting }

// Challenge is an open invitation to a friendly game.
type Challenge struct {
	From    MemberID  `json:"from"`
	To      MemberID  `json:"to"`
	Expires time.Time `json:"expires"`
}

// Member returns the member with an ID, or nil.
func (l *Lobby) Member(id MemberID) *Member {
	if id < 1 || int(id) > len(l.Members) {
		return nil
	}
	return l.Members[id-1]
}

// MemberOf returns a guest's place in the party, even if they have left, or nil.
func (l *Lobby) MemberOf(id guest.ID) *Member { return l.byGuest[id] }

// Running returns the tournament that has begun and not ended, or nil.
func (l *Lobby) Running() *Tournament {
	if l.Current == nil || l.Current.Finished {
		return nil
	}
	return l.Current
}

func (l *Lobby) members(keep func(*Member) bool) []*Member {
	var list []*Member
	for _, m := range l.Members {
		if keep(m) {
			list = append(list, m)
		}
	}
	return list
}

// inLine returns the members who pass keep, longest waiting first.
func (l *Lobby) inLine(keep func(*Member) bool) []*Member {
	list := l.members(keep)
	slices.SortStableFunc(list, func(a, b *Member) int { return a.turn - b.turn })
	return list
}
