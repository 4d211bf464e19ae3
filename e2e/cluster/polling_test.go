//go:build all && linux

package cluster

import (
	"slices"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

func TestPollsReachTheirSessionByAnyNodeAndARequestOutlivesItsNode(t *testing.T) {
	s := startSite(t)
	ada := client.Must(client.NewGuest(s.nodes[0].URL))(t)
	room := client.Must(ada.NewRoom(nil))(t)
	conn := client.Must(ada.Poll("/ws/" + room + "/poll"))(t)
	line := client.Object{"type": "chat", "text": "hello", "requestId": "a"}
	for _, n := range s.nodes {
		conn.Via = ada.At(n.URL)
		client.Check(t, conn.Send(line))
		client.Must(conn.Await("ack"))(t)
	}

	owner := s.owner(room)
	owner.kill()
	other := s.nodes[slices.IndexFunc(s.nodes, func(n *node) bool { return n != owner })]
	wait.For(t, "another node to serve the room", func() bool {
		var err error
		conn, err = ada.At(other.URL).Poll("/ws/" + room + "/poll?since=1")
		return err == nil
	})
	client.Check(t, conn.Send(line))
	if answer := client.Must(conn.Await("ack", "chat", "error", "snapshot"))(t); answer.Type != "ack" {
		t.Errorf("after the failover the line gets %s", answer)
	}
}
