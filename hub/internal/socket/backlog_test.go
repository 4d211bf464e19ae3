package socket

import "testing"

func TestALongMessageLeavesRoomForThoseBehindIt(t *testing.T) {
	var b Backlog
	if !b.Add(5, 100) || !b.Add(10_000, 100) || !b.Add(90, 100) {
		t.Fatal("a peer is dropped for one long message")
	}
	if b.Add(10, 100) || b.Add(10_000, 100) {
		t.Error("a peer that reads nothing is kept")
	}
	b.Remove(10_095)
	if !b.Add(60, 100) || !b.Add(50, 100) || b.Add(55, 100) {
		t.Error("a long message that has gone still counts")
	}
}
