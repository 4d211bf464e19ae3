package table

import (
	"strings"
	"testing"
	"time"

	"siam/hub/internal/journaltest"
)

func replay(id string, journal [][]byte) (Table, error) {
	t := New(id)
	err := Codec.Replay(journal, t.Apply)
	return *t, err
}

func TestEveryKindOfEventKeepsItsStoredForm(t *testing.T) {
	journaltest.Check(t, Codec.Kinds(), func(stored []byte) ([]byte, error) {
		event, err := Codec.Decode(stored)
		if err != nil {
			return nil, err
		}
		return Codec.Encode(event)
	})
}

func TestStoredEventsStillRead(t *testing.T) {
	table, err := replay("room", journaltest.Lines(t, journaltest.Released))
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
	_, err := replay("room", [][]byte{[]byte(`{"kind":"teleported","at":1,"data":{}}`)})
	if err == nil || !strings.Contains(err.Error(), "newer version") {
		t.Fatal(err)
	}
}
