package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"strings"
	"time"

	"siam/e2e/internal/client"
)

// looper is one misbehaving client. It takes no notice of refusals.
type looper struct {
	ctx context.Context
	via client.Guest // at its address, with no token

	tries, failures int
	lastFailure     error
}

// loops run until their context ends, and fail only if they cannot get started.
var loops = []struct {
	name     string
	atSchool bool
	run      func(*looper) error
}{
	{"arenas left behind", false, (*looper).leaveArenas},
	{"previews", false, (*looper).pollPreview},
	{"lobby sockets", false, (*looper).fillLobby},
	{"joining and leaving", false, (*looper).joinAndLeave},
	{"rejoin codes", false, (*looper).guessCodes},
	{"requests", true, (*looper).request},
	{"the host's link", false, (*looper).fetchHostLink},
	{"imports", true, (*looper).importComments},
	{"stalled uploads", false, (*looper).stallUploads},
	{"offers", false, (*looper).offerAndDecline},
	{"sitting and standing", false, (*looper).sitAndStand},
	{"party commands", false, (*looper).command},
}

// repeat tries something so many times, or with no limit if that is 0, and then waits for the end.
func (l *looper) repeat(times int, try func() error) error {
	for n := 0; l.ctx.Err() == nil && (times == 0 || n < times); n++ {
		l.tries++
		if err := try(); err != nil {
			l.failures, l.lastFailure = l.failures+1, err
		}
	}
	<-l.ctx.Done()
	return nil
}

type party struct {
	id   string
	host client.Guest
}

func (p *party) command(who client.Guest, command client.Object) error {
	return who.Call("POST", "/api/parties/"+p.id+"/commands", command, nil)
}

func (l *looper) openParty() (p *party, hostLink string, err error) {
	var made struct{ ID, HostURL string }
	p = &party{}
	if p.host, err = l.via.Renew(); err == nil {
		err = p.host.Call("POST", "/api/parties", client.Object{}, &made)
	}
	p.id = made.ID
	return p, made.HostURL, err
}

// atParty is repeat at a new party of the looper's own.
func (l *looper) atParty(times int, try func(p *party, hostLink string) error) error {
	p, link, err := l.openParty()
	if err != nil {
		return err
	}
	return l.repeat(times, func() error { return try(p, link) })
}

func arenaOf(minutes int) client.Object {
	return client.Object{"format": "arena", "minutes": minutes, "clock": client.Object{"initialMs": 180_000, "incrementMs": 2000}}
}

func (l *looper) leaveArenas() error {
	return l.repeat(scaled(2000), func() error {
		p, _, err := l.openParty()
		for i := 0; i < 32 && err == nil; i++ {
			err = p.command(p.host, client.Object{"type": "bot", "level": 1})
		}
		if err != nil {
			return err
		}
		return p.command(p.host, client.Object{"type": "start", "settings": arenaOf(720)})
	})
}

func (l *looper) pollPreview() error {
	return l.repeat(0, func() error { return l.via.Call("GET", "/r/"+*longRoom+"/preview.png?ply=1", nil, nil) })
}

func (l *looper) fillLobby() error {
	return l.atParty(scaled(2010), func(p *party, _ string) error {
		ws, err := l.via.DialRaw("/ws/parties/" + p.id)
		if err != nil {
			return err
		}
		_, _, err = ws.Read(l.ctx)
		ws.CloseRead(l.ctx) // which answers the server's pings
		return err
	})
}

func (l *looper) joinAndLeave() error {
	return l.atParty(scaled(1000), func(p *party, _ string) error {
		guest, err := l.via.Renew()
		if err != nil {
			return err
		}
		return cmp.Or(p.command(guest, client.Object{"type": "join", "name": "Loop"}), p.command(guest, client.Object{"type": "leave"}))
	})
}

func (l *looper) guessCodes() error {
	return l.atParty(0, func(p *party, _ string) error {
		guest, err := l.via.Renew()
		if err != nil {
			return err
		}
		return p.command(guest, client.Object{"type": "rejoin", "secret": "AAAAAA"})
	})
}

func (l *looper) request() error {
	return l.repeat(0, func() error { return l.via.Call("POST", "/api/guests", nil, nil) })
}

func (l *looper) fetchHostLink() error {
	return l.atParty(20, func(_ *party, link string) error {
		address, err := url.Parse(link)
		if err == nil {
			_, err = l.via.Do("GET", address.Path, nil)
		}
		return err
	})
}

func (l *looper) importComments() error {
	l.via.Header.Set("Content-Type", "multipart/form-data; boundary=edge")
	form := "--edge\r\nContent-Disposition: form-data; name=\"record\"\r\n\r\n1. @a1N {" + strings.Repeat("<", 250_000) + "} *\r\n--edge--\r\n"
	return l.repeat(0, func() error {
		answer, err := l.via.Do("POST", "/import", form)
		if err == nil && answer.Status >= 400 {
			return answer
		}
		return err
	})
}

func (l *looper) stallUploads() error {
	const size = 256 << 10
	upload := fmt.Sprintf("POST /import HTTP/1.1\r\nHost: siam.test\r\nX-Forwarded-For: %s\r\nContent-Length: %d\r\n\r\n%s",
		l.via.Header.Get("X-Forwarded-For"), size, make([]byte, size-1))
	return l.repeat(scaled(2900), func() error {
		conn, err := net.Dial("tcp", strings.TrimPrefix(l.via.URL, "http://"))
		if err != nil {
			return err
		}
		context.AfterFunc(l.ctx, func() { _ = conn.Close() })
		_ = conn.SetWriteDeadline(time.Now().Add(time.Second))
		_, err = io.WriteString(conn, upload)
		return err
	})
}

// inRoom is repeat for a loop on a socket, which ends if the server cuts it off.
func (l *looper) inRoom(conn *client.Conn, try func() error) error {
	defer context.AfterFunc(l.ctx, conn.Close)()
	return l.repeat(0, func() error {
		err := try()
		if conn.Err() != nil {
			<-l.ctx.Done()
		}
		return err
	})
}

func (l *looper) offerAndDecline() error {
	_, players, err := l.via.SeatPair()
	if err != nil {
		return err
	}
	return l.inRoom(players[0], func() error {
		defer time.Sleep(socketPause)
		return cmp.Or(players[0].Send(`{"type":"offer","kind":"pause"}`), players[0].Send(`{"type":"decline","kind":"pause"}`))
	})
}

// socketPause keeps a loop of two messages just under the pace at which its socket would be closed.
const socketPause = 70 * time.Millisecond

func (l *looper) sitAndStand() error {
	conn, err := l.via.EnterNewRoom()
	if err != nil {
		return err
	}
	return l.inRoom(conn, func() error {
		defer time.Sleep(socketPause)
		return cmp.Or(conn.Send(`{"type":"sit","side":"e","name":"Loop"}`), conn.Send(`{"type":"stand"}`))
	})
}

func (l *looper) command() error {
	return l.atParty(0, func(p *party, _ string) error {
		return p.command(p.host, client.Object{"type": "configure", "settings": arenaOf(10 + l.tries%2)})
	})
}
