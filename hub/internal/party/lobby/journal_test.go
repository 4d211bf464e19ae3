package lobby

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"siam/hub/internal/journaltest"
)

// storedKinds, recode and applyStored are all that these tests know of the codec.

func storedKinds() []string { return slices.Collect(maps.Keys(kinds)) }

func recode(stored []byte) ([]byte, error) {
	var e entry[json.RawMessage]
	if err := json.Unmarshal(stored, &e); err != nil || kinds[e.Kind] == nil {
		return nil, fmt.Errorf("%s is no event: %w", stored, err)
	}
	event := reflect.New(reflect.TypeOf(kinds[e.Kind]))
	err := json.Unmarshal(e.Data, event.Interface())
	return Encode(event.Elem().Interface().(Event), time.UnixMilli(e.At)), err
}

func applyStored(l *Lobby, stored []byte) error { return l.Apply(stored) }

func TestEveryKindOfEventKeepsItsStoredForm(t *testing.T) {
	journaltest.Check(t, storedKinds(), recode)
}

// Line N of states.jsonl holds the facts that event N of the journal changed
// in the release that wrote both files.
func TestAReleasedJournalLeadsToTheSameParty(t *testing.T) {
	journal, states := journaltest.Lines(t, journaltest.Released), journaltest.Lines(t, "testdata/states.jsonl")
	if len(states) != len(journal) {
		t.Fatalf("%d events have %d states", len(journal), len(states))
	}
	l, then := New("party"), map[string]string{}
	for i, stored := range journal {
		if err := applyStored(l, stored); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(states[i], &then); err != nil {
			t.Fatal(err)
		}
		now := facts(l)
		for name := range then {
			equal(t, name, now[name], then[name])
		}
		equal(t, "the number of facts", len(now), len(then))
		if t.Failed() {
			t.Fatalf("the party differs from the release's after line %d: %s", i+1, stored)
		}
	}
}

// facts is everything that the release knew of a party, by name. It spells out
// each field, so that a field which is added changes nothing here.
func facts(l *Lobby) map[string]string {
	all := map[string]string{}
	note := func(name string, pairs ...any) {
		for i, value := range pairs {
			if at, is := value.(time.Time); is && at.IsZero() {
				pairs[i] = "never"
			} else if is {
				pairs[i] = at.UTC().Format(time.RFC3339Nano)
			}
		}
		line := fmt.Sprintln(pairs...)
		all[name] = line[:len(line)-1]
	}
	settings := func(s Settings) string {
		clock := "untimed"
		if s.Clock != nil {
			clock = fmt.Sprint(s.Clock.InitialMs, "+", s.Clock.IncrementMs)
		}
		return fmt.Sprintf("%s (%s) %s %d min", s.Format, s.Rules, clock, s.Minutes)
	}
	standings := func(of string, t *Tournament) {
		rows, order := l.Standings(t)
		note(of+" order", order)
		for _, r := range rows {
			note(fmt.Sprint(of, " standing of ", r.Player), "rank", r.Rank, "points", r.Points, "record", r.Wins, r.Draws, r.Losses,
				"round", r.Round, "berger", r.Berger, "streak", r.Streak)
		}
	}
	ids := func(members []*Member) (list []MemberID) {
		for _, m := range members {
			list = append(list, m.ID)
		}
		return list
	}

	note("changed", l.Version, l.Changed)
	note("party", l.Title, settings(l.Settings), "closed", l.Closed, "hosts", l.hosts, "keys", l.keys)
	note("deadline", l.NextDeadline(l.Changed))
	note("free", ids(l.Free()))
	standings("friendly", nil)
	var challenges []any
	for _, c := range l.Challenges {
		challenges = append(challenges, c.From, "to", c.To, "until", c.Expires)
	}
	note("challenges", challenges...)
	for _, m := range l.Members {
		name := fmt.Sprint("member ", m.ID)
		note(name, m.Name, "guest", m.Guest, l.MemberOf(m.Guest) == m, "bot", m.Bot)
		note(name+" is", "resting", m.Resting, "gone", m.Gone, "removed", m.Removed, "muted", m.Muted, "seeking", m.Seeking, "playing", m.Match != nil)
		note(name+" waits", "since", m.waitingSince, "turn", m.turn, "dropped", m.dropped)
		note(name+" code", m.code, m.codeExpires)
	}
	for _, m := range l.Matches {
		name := fmt.Sprint("match ", m.ID)
		note(name, m.Room, m.Players, "friendly", m.Tournament == nil, "round", m.Round, "tie", m.Tie, settings(m.Settings))
		note(name+" is", m.Stage, "live", slices.Contains(l.Live, m), "ready", m.Ready, "by", m.Deadline, "opened", m.Opened, m.Outcome, m.Reason, "ended", m.ended)
	}
	for _, t := range l.Tournaments {
		name := fmt.Sprint("tournament ", t.Number)
		note(name, settings(t.Settings), "entrants", t.Entrants, "ends", t.Ends, "round", t.Round, "byes", t.Byes)
		note(name+" is", "shown", t == l.Current, "held", t.HeldSince, t.HeldByHost, "finished", t.Finished, t.cutShort, "quiet", t.quietSince, "games", len(t.Matches))
		standings(name, t)
		for round, ties := range t.Bracket() {
			for i, tie := range ties {
				note(fmt.Sprint(name, " tie ", round+1, ".", i), tie.Players, "set", tie.Set, "decided", tie.Decided, "winner", tie.Winner)
			}
		}
	}
	note("line", "none")
	if t := l.Running(); t != nil && t.Format.Timed() {
		note("line", ids(l.Line()))
	}
	return all
}
