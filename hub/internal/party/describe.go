package party

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/party/patch"
	"siam/hub/internal/wire"
)

// How many finished games a message lists, newest first. The host's reach
// further back, for corrections.
const (
	guestResults = 32
	hostResults  = 200
)

// parts holds the JSON of a "party" message, field by field. A connection is
// sent a field only when it has changed: whole, or as a patch if it asked for changes.
type parts map[string][]byte

// description is a party as everyone sees it, encoded once for all listeners.
type description struct {
	common      parts
	hostResults []byte
	patches     map[[2]*byte][]byte
}

// patch returns the patch between two versions of a field. Listeners who were
// last told the same description hold the very same slices, so they share one.
func (d *description) patch(before, after []byte) []byte {
	key := [2]*byte{&before[0], &after[0]}
	if _, known := d.patches[key]; !known {
		d.patches[key] = patch.Between(before, after)
	}
	return d.patches[key]
}

func (p *party) describe() *description {
	state := p.lobby
	games, results := []gameField{}, []gameField{}
	for _, m := range state.Live {
		games = append(games, p.gameField(m))
	}
	recent := 0 // of this evening, which come first
	for _, m := range state.Results(hostResults) {
		if state.IsOfThisEvening(m) {
			recent++
		}
		results = append(results, p.gameField(m))
	}
	rows, order := state.Standings(state.Current)
	p.reviseForecast(p.config.Clock.Now())
	return &description{
		patches:     map[[2]*byte][]byte{},
		hostResults: wire.Encode(results),
		common: parts{
			"party":      wire.Encode(partyField{state.ID, state.Title, state.Settings.Wire(), len(state.Tournaments), state.Closed, state.Pinned()}),
			"members":    wire.Encode(p.memberFields()),
			"games":      wire.Encode(games),
			"results":    wire.Encode(results[:min(recent, guestResults)]),
			"tournament": wire.Encode(tournamentFieldOf(state)),
			"forecast":   wire.Encode(p.outlook.shown),
			"standings":  wire.Encode(standings{order, rows}),
		},
	}
}

// update returns the message that brings a listener up to date, or nil if it is.
func (p *party) update(l *Listener, d *description, now time.Time) []byte {
	you := viewer{Host: p.isHost(l.guest)}
	you.claimsField = claimsOf(p.lobby, p.knows(l.guest), you.Host, now)
	if m := p.lobby.MemberOf(p.knows(l.guest)); m != nil {
		you.Member, you.Notice = m.ID, noticeField(m.Notice)
		you.Challenges = challengesOf(p.lobby, m.ID)
	}
	current := maps.Clone(d.common)
	current["you"] = wire.Encode(you)
	if you.Host {
		current["results"] = d.hostResults
	}

	kind, patches := "party", l.with.Changes && l.sent != nil
	if patches {
		kind = "changes"
	}
	message := fmt.Appendf(nil, `{"type":%q,"now":%d`, kind, now.UnixMilli())
	bare := len(message)
	for _, name := range slices.Sorted(maps.Keys(current)) {
		field := current[name]
		if bytes.Equal(field, l.sent[name]) {
			continue
		}
		if patches {
			field = d.patch(l.sent[name], field)
		}
		if field != nil {
			message = fmt.Appendf(message, `,%q:%s`, name, field)
		}
	}
	l.sent = current
	if len(message) == bare {
		return nil
	}
	return append(message, '}')
}

func challengesOf(state *lobby.Lobby, id lobby.MemberID) []challengeField {
	var lines []challengeField
	for _, c := range state.Challenges {
		if c.From == id || c.To == id {
			lines = append(lines, challengeField{c.From, c.To, millis(c.Expires)})
		}
	}
	return lines
}
