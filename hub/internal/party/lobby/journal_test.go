package lobby

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"siam/hub/internal/journaltest"
	"siam/hub/internal/wire"
)

func recode(stored []byte) ([]byte, error) {
	e, err := Codec.Decode(stored)
	if err != nil {
		return nil, err
	}
	return Codec.Encode(e)
}

func applyStored(l *Lobby, stored []byte) error { return Codec.Replay([][]byte{stored}, l.Apply) }

func TestEveryKindOfEventKeepsItsStoredForm(t *testing.T) {
	journaltest.Check(t, Codec.Kinds(), recode)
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

func TestACloneIsUntouchedByLaterEvents(t *testing.T) {
	journal, l := journaltest.Lines(t, journaltest.Released), New("party")
	for i, stored := range journal {
		next, inPlace := l.Clone(), New("party")
		err := errors.Join(applyStored(next, stored), Codec.Replay(journal[:i], inPlace.Apply))
		if err != nil || !reflect.DeepEqual(l, inPlace) {
			t.Fatalf("line %d changed the lobby that was cloned (%v): %s", i+1, err, stored)
		}
		if err := applyStored(inPlace, stored); err != nil || !reflect.DeepEqual(next, inPlace) {
			t.Fatalf("line %d leads a clone to another state (%v): %s", i+1, err, stored)
		}
		l = next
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

func TestStoredEventsHoldNoWireType(t *testing.T) {
	for _, line := range journaltest.Lines(t, journaltest.Released) {
		e, err := Codec.Decode(line)
		if err != nil {
			t.Fatal(err)
		}
		for types := []reflect.Type{reflect.TypeOf(e.Change)}; len(types) > 0; types = types[1:] {
			switch held := types[0]; {
			case held.PkgPath() == reflect.TypeFor[wire.Control]().PkgPath():
				t.Errorf("%T holds %v", e.Change, held)
			case held.Kind() == reflect.Struct:
				for field := range held.Fields() {
					types = append(types, field.Type)
				}
			case held.Kind() == reflect.Pointer || held.Kind() == reflect.Slice || held.Kind() == reflect.Array:
				types = append(types, held.Elem())
			}
		}
	}
}
