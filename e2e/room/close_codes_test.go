package room

import (
	"testing"

	"siam/e2e/internal/server"
)

func TestABrowserSeesWhyTheServerClosesItsSocket(t *testing.T) {
	s := server.Start(t)
	id, _ := newRoom(t, s, nil)
	ada := person(t, "Ada", phone)
	ada.Go(s.URL + "/")

	if code := ada.OpenSocket("/ws/abcdefg234?with=presence")(); code != 4404 {
		t.Errorf("a missing room closes with %d", code)
	}
	closed := ada.OpenSocket("/ws/" + id)
	ada.Run(`window.socket.send("a".repeat(20000))`)
	if code := closed(); code != 1009 {
		t.Errorf("too large a message closes with %d", code)
	}
	closed = ada.OpenSocket("/ws/" + id)
	s.Stop()
	if code := closed(); code != 1001 {
		t.Errorf("a stopping server closes with %d", code)
	}
}
