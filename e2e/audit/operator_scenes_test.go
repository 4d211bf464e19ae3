package audit_test

import (
	"strings"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// These scenes have a server each, so that their listed rooms show on no other scene's home page.
func init() {
	scenes = append(scenes,
		scene{"start", "#play, #host", func(s stage) { s.visit("/start", "#qr") }},
		scene{"report", "", func(s stage) {
			s.url = server.Start(s.t).URL
			s.visit("/r/"+s.listedRoom()+"/report", "#report")
		}},
		scene{"operator", "", func(s stage) {
			own := server.Start(s.t)
			s.url = own.URL
			_ = client.Must(s.stranger().Do("POST", "/r/"+s.listedRoom()+"/report", nil))(s.t)
			link, _, _ := server.Run(s.t, "operator", "-data", own.Data)
			s.Go(strings.Fields(link)[0])
			s.Tap("#sign-in")
			s.Tap("#reported summary")
		}},
	)
}

func (s stage) listedRoom() string {
	host := s.stranger()
	id := client.Must(host.NewRoom(client.Object{"listed": true}))(s.t)
	conn := client.Must(host.Join(id))(s.t)
	s.t.Cleanup(conn.Close)
	client.Check(s.t, conn.Sit("e", longNames[0]))
	return id
}
