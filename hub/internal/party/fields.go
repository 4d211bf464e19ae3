package party

import (
	"slices"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/lobby/ranking"
	"siam/hub/internal/wire"
)

// The fields of a "party" message. Times are Unix milliseconds on the server's
// clock, which the message's "now" gives.

type partyField struct {
	ID          string             `json:"id"`
	Title       string             `json:"title"`
	Settings    wire.PartySettings `json:"settings"`
	Tournaments int                `json:"tournaments"`
	Closed      bool               `json:"closed,omitzero"`
	Pinned      int                `json:"pinned,omitzero"`
}

type viewer struct {
	Member     lobby.MemberID   `json:"member,omitzero"`
	Host       bool             `json:"host,omitzero"`
	Challenges []challengeField `json:"challenges,omitzero"`
	Notice     noticeField      `json:"notice,omitzero"`
	claimsField
}

type noticeField struct {
	ID    int            `json:"id"`
	Kind  string         `json:"kind"`
	Other lobby.MemberID `json:"member"`
}

type challengeField struct {
	From    lobby.MemberID `json:"from"`
	To      lobby.MemberID `json:"to"`
	Expires int64          `json:"expires"`
}

type memberField struct {
	ID      lobby.MemberID `json:"id"`
	Name    string         `json:"name"`
	Bot     int            `json:"bot,omitzero"`
	Here    bool           `json:"here,omitzero"`
	Free    bool           `json:"free,omitzero"`
	Seeking bool           `json:"seeking,omitzero"`
	Resting bool           `json:"resting,omitzero"`
	Muted   bool           `json:"muted,omitzero"`
	Gone    bool           `json:"gone,omitzero"`
	Removed bool           `json:"removed,omitzero"`
	Absent  bool           `json:"absent,omitzero"`
	Former  bool           `json:"former,omitzero"` // gone, and still on the roster
}

func (p *party) memberFields() []memberField {
	lines, free := make([]memberField, len(p.lobby.Members)), p.lobby.Free()
	now, roster := p.moment(p.config.Clock.Now()), p.lobby.Roster()
	for i, m := range p.lobby.Members {
		lines[i] = memberField{
			ID: m.ID, Name: m.Name, Bot: m.Bot, Here: !m.Gone && (m.Bot > 0 || p.isPresent(m)), Free: slices.Contains(free, m),
			Seeking: m.Seeking, Resting: m.Resting, Muted: m.Muted, Gone: m.Gone, Removed: m.Removed,
			Absent: p.lobby.IsAbsent(m, now), Former: m.Gone && roster[m.ID],
		}
	}
	return lines
}

type gameField struct {
	ID         int                        `json:"id"`
	Players    wire.Sides[lobby.MemberID] `json:"players"`
	Stage      lobby.Stage                `json:"stage"`
	Room       string                     `json:"room,omitzero"` // once it can be entered
	Tournament int                        `json:"tournament,omitzero"`
	Round      int                        `json:"round,omitzero"`
	Leg        int                        `json:"leg,omitzero"`
	Clock      *wire.Control              `json:"clock,omitempty"` // of a decider
	Ready      *wire.Sides[bool]          `json:"ready,omitempty"`
	Deadline   int64                      `json:"deadline,omitzero"`
	Outcome    lobby.Outcome              `json:"outcome,omitzero"`
	Reason     string                     `json:"reason,omitzero"`
}

func (p *party) gameField(m *lobby.Match) gameField {
	line := gameField{ID: m.ID, Players: wire.BySide(m.Players), Stage: m.Stage, Round: m.Round, Leg: m.Leg, Outcome: m.Outcome, Reason: m.Reason}
	if m.Leg == lobby.DeciderLeg {
		line.Clock = m.Settings.Wire().Clock
	}
	if r := p.rooms[m.ID]; m.Opened && (m.Stage == lobby.Over || r != nil && r.view != nil) {
		line.Room = m.Room
	}
	if m.Stage == lobby.Called {
		line.Ready = new(wire.BySide(m.Ready))
	}
	if t := m.Tournament; t != nil {
		line.Tournament = t.Number
		if m.Stage == lobby.Called && !t.IsHeld() {
			line.Deadline = millis(m.Deadline)
		}
	}
	return line
}

type tournamentField struct {
	Number int `json:"number"`
	wire.PartySettings
	State    string           `json:"state"` // running, held, waiting (for any guest to return) or finished
	Ends     int64            `json:"ends,omitzero"`
	Round    int              `json:"round,omitzero"`
	Rounds   int              `json:"rounds,omitzero"`
	Byes     []lobby.MemberID `json:"byes,omitzero"`
	LastCall int64            `json:"lastCall,omitzero"`
	Line     []lobby.MemberID `json:"line,omitzero"`
	Bracket  lobby.Bracket    `json:"bracket,omitzero"`

	Absent     []lobby.MemberID `json:"absent,omitzero"`
	Early      bool             `json:"early,omitzero"`
	NoChampion bool             `json:"noChampion,omitzero"`
}

func tournamentFieldOf(state *lobby.Lobby) *tournamentField {
	t := state.Current
	if t == nil {
		return nil
	}
	line := &tournamentField{Number: t.Number, PartySettings: t.Wire(), Bracket: t.Bracket(), Early: t.EndedEarly(), NoChampion: t.HasNoChampion()}
	switch {
	case t.Finished:
		line.State = "finished"
	case t.HeldByHost:
		line.State = "held"
	case t.IsHeld():
		line.State = "waiting"
	default:
		line.State, line.Ends, line.LastCall = "running", millis(t.Ends), millis(state.LastCall())
	}
	if t.Format.HasRounds() {
		line.Round, line.Rounds, line.Byes = t.Round, t.LastRound(), t.Byes
	}
	for _, id := range t.Absent {
		if !t.Has(id) && !state.Member(id).Gone {
			line.Absent = append(line.Absent, id)
		}
	}
	for _, m := range state.Line() {
		line.Line = append(line.Line, m.ID)
	}
	return line
}

type standings struct {
	Order []ranking.Criterion `json:"order"`
	Rows  []ranking.Row       `json:"rows"`
}

func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}
