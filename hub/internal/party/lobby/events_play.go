package lobby

import (
	"slices"
	"time"
)

// The events of matches and tournaments.

// paired makes a match. Its room's id is stored before the room is opened, so
// that a crash between the two leaves neither a lost game nor a second one.
type paired struct {
	Room     string      `json:"room"`
	Players  [2]MemberID `json:"players"`
	Friendly bool        `json:"friendly,omitzero"`
	Round    int         `json:"round,omitzero"`
	Tie      int         `json:"tie,omitzero"`
	Leg      int         `json:"leg,omitzero"`
	Follows  int         `json:"follows,omitzero"`
	Ready    [2]bool     `json:"ready"`
	Deadline time.Time   `json:"deadline,omitzero"`
}

func (e paired) apply(l *Lobby, _ time.Time) {
	m := &Match{Room: e.Room, Players: e.Players, Round: e.Round, Tie: e.Tie, Leg: e.Leg, Follows: e.Follows,
		Stage: Called, Ready: e.Ready, Deadline: e.Deadline}
	if e.Friendly {
		l.addMatch(m, nil)
	} else {
		l.addMatch(m, l.Current)
	}
	if e.Leg == DeciderLeg {
		m.Settings = m.Settings.forDecider()
	}
	l.Live = append(l.Live, m)
	for _, id := range e.Players {
		l.Member(id).Match = m
		l.stopAsking(l.Member(id))
	}
}

func (l *Lobby) addMatch(m *Match, t *Tournament) {
	l.Matches = append(l.Matches, m)
	m.ID, m.Tournament, m.Settings = len(l.Matches), t, l.Settings.forFriends()
	if t != nil {
		m.Settings = t.Settings
		t.Matches = append(t.Matches, m)
	}
}

type readied struct {
	Match  int      `json:"match"`
	Member MemberID `json:"member"`
}

func (e readied) apply(l *Lobby, _ time.Time) {
	m := l.Match(e.Match)
	side, _ := m.SideOf(e.Member)
	m.Ready[side] = true
}

type started struct {
	Match int `json:"match"`
}

func (e started) apply(l *Lobby, _ time.Time) {
	m := l.Match(e.Match)
	m.Stage, m.Opened = Playing, true
	for _, id := range m.Players {
		l.Member(id).Notice = Notice{}
	}
}

// ended gives a match its result, or a new one.
type ended struct {
	Match   int     `json:"match"`
	Outcome Outcome `json:"outcome"`
	Reason  string  `json:"reason"`
}

func (e ended) apply(l *Lobby, at time.Time) {
	m := l.Match(e.Match)
	if m.IsLive() {
		m.ended = l.Version
		l.release(m, at)
		for _, id := range m.Players {
			l.toBackOfLine(l.Member(id), at)
		}
	}
	m.Stage, m.Outcome, m.Reason = Over, e.Outcome, e.Reason
	l.notifyOfResult(m)
}

type cancelled struct {
	Match int `json:"match"`
}

func (e cancelled) apply(l *Lobby, at time.Time) {
	m := l.Match(e.Match)
	m.Stage = Cancelled
	for side, id := range m.Players {
		l.notify(id, noticeCalledOff, m.Players[1-side])
	}
	l.release(m, at)
}

// awarded scores a round robin's game that was never called.
type awarded struct {
	Winner   MemberID `json:"winner"`
	Loser    MemberID `json:"loser"`
	Leg      int      `json:"leg,omitzero"`
	AsRhinos bool     `json:"asRhinos,omitzero"` // the winner's side
}

func (e awarded) apply(l *Lobby, _ time.Time) {
	m := &Match{Players: [2]MemberID{e.Winner, e.Loser}, Leg: e.Leg, Stage: Over, Outcome: ElephantsWin, Reason: reasonLeft, ended: l.Version}
	if e.AsRhinos {
		m.Players, m.Outcome = [2]MemberID{e.Loser, e.Winner}, RhinosWin
	}
	l.addMatch(m, l.Current)
	if !l.Member(e.Loser).Gone {
		l.notify(e.Loser, noticeLastCall, e.Winner)
	}
}

// began opens a tournament under the party's settings.
type began struct {
	Entrants []MemberID `json:"entrants"`        // in the order of the draw
	Places   []MemberID `json:"places,omitzero"` // a knockout's first round
	Ends     time.Time  `json:"ends,omitzero"`
	Absent   []MemberID `json:"absent,omitzero"`
}

func (e began) apply(l *Lobby, at time.Time) {
	l.Current = &Tournament{Number: len(l.Tournaments) + 1, Settings: l.Settings, Entrants: e.Entrants, Ends: e.Ends,
		Absent: e.Absent, places: e.Places, quietSince: at, runningSince: at}
	l.Tournaments = append(l.Tournaments, l.Current)
	for i, id := range e.Entrants {
		m := l.Member(id)
		l.stopAsking(m)
		// The draw orders the line, ahead of anyone who comes to it later.
		m.turn, m.waitingSince = i-len(e.Entrants), at
	}
}

// entered admits a late comer.
type entered struct {
	Member MemberID `json:"member"`
	Place  int      `json:"place,omitzero"` // the bye that they fill in a knockout
}

func (e entered) apply(l *Lobby, _ time.Time) {
	t := l.Current
	t.Entrants, l.Member(e.Member).lateTo = append(t.Entrants, e.Member), t.Number
	if t.places != nil {
		t.places[e.Place] = e.Member
	}
	l.stopAsking(l.Member(e.Member))
}

type roundBegan struct {
	Byes []MemberID `json:"byes,omitzero"`
}

func (e roundBegan) apply(l *Lobby, _ time.Time) {
	t := l.Current
	t.Round, t.Byes = t.Round+1, e.Byes
	if t.Format == Swiss {
		t.pastByes = slices.Concat(t.pastByes, e.Byes) // a new slice, since a clone shares the last
	}
}

// held stops a tournament's pairings and deadlines. Games in play go on.
type held struct {
	Since  time.Time `json:"since"`
	ByHost bool      `json:"byHost,omitzero"`
}

func (e held) apply(l *Lobby, _ time.Time) {
	l.Current.HeldSince, l.Current.HeldByHost = e.Since, e.ByHost
}

type resumed struct {
	Ends     time.Time `json:"ends,omitzero"`
	Deadline time.Time `json:"deadline"` // for the Ready taps still awaited
}

func (e resumed) apply(l *Lobby, at time.Time) {
	t := l.Current
	t.HeldSince, t.HeldByHost, t.Ends, t.quietSince = time.Time{}, false, e.Ends, at
	t.runningSince = at
	for _, m := range l.Live {
		m.Deadline = e.Deadline
	}
}

type finished struct {
	Early bool `json:"early,omitzero"` // by the host
}

func (e finished) apply(l *Lobby, _ time.Time) {
	t := l.Current
	t.Finished, t.cutShort, t.HeldSince, t.HeldByHost = true, e.Early, time.Time{}, false
}

// reopened takes up a knockout again, after a correction to its bracket.
type reopened struct{}

func (reopened) apply(l *Lobby, _ time.Time) { l.Current.Finished = false }

// cleared takes a finished tournament off the wall.
type cleared struct{}

func (cleared) apply(l *Lobby, _ time.Time) { l.Current = nil }
