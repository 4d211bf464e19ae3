//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
	"nhooyr.io/websocket"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

var dialled atomic.Uint32

// manySockets spreads connections over loopback addresses. From a single one,
// the kernel's search for a free port would soon cost more than the server does.
var manySockets = &http.Client{Timeout: wait.Patience, Transport: &http.Transport{
	MaxIdleConnsPerHost: 64, ReadBufferSize: 512, WriteBufferSize: 512,
	DialContext: func(ctx context.Context, network, addr string) (net.Conn, error) {
		dialer := net.Dialer{
			LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(1+dialled.Add(1)%32))},
			Control: func(_, _ string, c syscall.RawConn) error {
				return c.Control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.IPPROTO_IP, unix.IP_BIND_ADDRESS_NO_PORT, 1) })
			},
		}
		return dialer.DialContext(ctx, network, addr)
	},
}}

// peer is a player or a spectator. It checks that it gets every version in
// order, and otherwise does as little as it can, since it shares the machine
// with the server. Its reader owns v until stopped is closed.
type peer struct {
	table *table
	guest client.Guest
	side  int // -1 for a spectator

	ws       *websocket.Conn
	v        int
	answered chan struct{} // gets a token at each snapshot, pong and seated
	stopped  chan struct{}
}

// connect dials the room with the server's own query and any more.
func (p *peer) connect(query string) error {
	if with := asksFor[p.table.subject.kind]; with != "" {
		query += "&with=" + with
	}
	ws, err := p.guest.DialRaw("/ws/" + p.table.id + "?" + query)
	if err != nil {
		return err
	}
	p.ws, p.answered, p.stopped = ws, make(chan struct{}, 4), make(chan struct{})
	go p.read()
	return nil
}

func (p *peer) read() {
	defer close(p.stopped)
	var buffer bytes.Buffer
	for {
		_, r, err := p.ws.Reader(context.Background())
		if err == nil {
			buffer.Reset()
			_, err = buffer.ReadFrom(r)
		}
		if err != nil {
			p.table.lose(err)
			return
		}
		if err := p.hear(buffer.Bytes()); err != nil {
			p.table.fail(err)
			return
		}
	}
}

func (p *peer) hear(data []byte) error {
	rest, ok := bytes.CutPrefix(data, []byte(`{"type":"`))
	kind, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !ok || string(kind) == "error" {
		return fmt.Errorf("the server said %s", data)
	}
	if rest, versioned := bytes.CutPrefix(rest, []byte(`,"v":`)); versioned {
		v := leadingNumber(rest)
		if string(kind) != "snapshot" && v != p.v+1 {
			return fmt.Errorf("version %d was followed by %s", p.v, data)
		}
		p.v = v
	}
	switch string(kind) {
	case "moved":
		_, rest, _ = bytes.Cut(rest, []byte(`"ply":`))
		p.table.delivered(p, leadingNumber(rest), len(data))
	case "commentary":
		p.table.remarks.Add(1)
	case "snapshot", "pong", "seated":
		select {
		case p.answered <- struct{}{}:
		default:
		}
	}
	return nil
}

func leadingNumber(data []byte) (n int) {
	for i := 0; i < len(data) && '0' <= data[i] && data[i] <= '9'; i++ {
		n = 10*n + int(data[i]-'0')
	}
	return n
}

func (p *peer) send(format string, args ...any) error {
	return p.ws.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

func (p *peer) ping() error {
	if err := p.send(`{"type":"ping"}`); err != nil {
		return err
	}
	return p.awaitAnswer()
}

func (p *peer) awaitAnswer() error {
	select {
	case <-p.answered:
		return nil
	case <-p.stopped:
		return fmt.Errorf("the connection ended: %w", p.table.trouble())
	case <-time.After(wait.Patience):
		return fmt.Errorf("no answer came in %s", wait.Patience)
	}
}

func (p *peer) close() {
	if p.ws != nil {
		_ = p.ws.CloseNow()
		<-p.stopped
	}
}
