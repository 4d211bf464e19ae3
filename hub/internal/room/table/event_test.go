package table

import (
	"bytes"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

// The file holds every kind of event as released versions wrote it. Lines may
// be added to it, and never changed.
func TestStoredEventsStillRead(t *testing.T) {
	data, err := os.ReadFile("testdata/journal.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	journal := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
	seen := map[string]bool{}
	for _, line := range journal {
		event, err := DecodeEvent(line)
		if err != nil {
			t.Fatal(err)
		}
		seen[kindOf[reflect.TypeOf(event.Change)]] = true
		if again, _ := event.Encode(); !bytes.Equal(again, bytes.TrimSpace(line)) {
			t.Errorf("%s is read as %s", line, again)
		}
	}
	if len(seen) != len(kinds) {
		t.Errorf("the file has %d of the %d kinds of event", len(seen), len(kinds))
	}

	table, err := Replay("room", journal)
	s := &story{T: t, Table: table}
	s.is(err, nil)
	s.is(s.Setup.Rules, "oneExit entryPush blocked=c1,c5 blockedPlies=4")
	s.is(s.Past[0].Moves(), "[@a1N @a5S]")
	s.is(s.Past[0].Players, "[{cy Adé 0} { Computer 2}]")
	s.is(s.Game.Number, 2)
	s.is(*s.Seats[1], "{cy Adé 0}")
	s.is(s.leftAt(time.Time{}), [2]int64{30_000, 60_000})
	s.is(s.Chat[0].Text, "<b>hi</b>")
}

func TestAnUnknownEventIsRefused(t *testing.T) {
	_, err := Replay("room", [][]byte{[]byte(`{"kind":"teleported","at":1,"data":{}}`)})
	if err == nil || !strings.Contains(err.Error(), "newer version") {
		t.Fatal(err)
	}
}
