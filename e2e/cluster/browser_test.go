//go:build all && linux

package cluster

import (
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/nginx"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

func TestAGameBehindNginxOutlivesItsNode(t *testing.T) {
	s, front := startSite(t, "-trusted-proxies", "127.0.0.1"), server.Addr(t)
	nginx.Start(t, front, tools.Example(t, "cluster.md", "nginx", "listen 80", "listen "+front,
		"10.0.0.11:8080", s.nodes[0].Addr, "10.0.0.12:8080", s.nodes[1].Addr, "10.0.0.13:8080", s.nodes[2].Addr))
	room := client.Must(client.Guest{URL: "http://" + front}.NewRoom(tenMinutes))(t)

	ada, bo := browser.New(t, "Ada", browser.Desktop), browser.New(t, "Bo", browser.Phone)
	for side, p := range map[string]*browser.Page{"e": ada, "r": bo} {
		p.Go("http://" + front + "/r/" + room)
		p.Tap(`[data-action="sit-` + side + `"]`)
		browser.Eval[bool](p, `window.neverReloaded = true`)
	}
	board.Tap(ada, "@a1N")
	board.Tap(bo, "@e5S")
	board.See(ada, "....s/...../.ooo./...../N....")

	s.owner(room).kill()
	board.Tap(ada, "@b1N")
	board.Tap(bo, "@d5S")
	for _, p := range []*browser.Page{ada, bo} {
		board.See(p, "...ss/...../.ooo./...../NN...")
		p.WaitFor(`window.neverReloaded === true`)
		p.Screenshot("cluster-after-failover")
	}
	wantMoves(t, s, room, "@a1N @e5S @b1N @d5S")
}
