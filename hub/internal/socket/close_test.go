package socket

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

// rawPair returns a connection and its peer, which reads and writes frames as bytes.
func rawPair(t *testing.T) (*Conn, *bufio.Reader, net.Conn) {
	url, accepted := listen(t, Options{Heartbeat: time.Hour})
	peer, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = peer.Close() })
	_, _ = io.WriteString(peer, "GET / HTTP/1.1\r\nHost: siam\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
	frames := bufio.NewReader(peer)
	if _, err := http.ReadResponse(frames, nil); err != nil {
		t.Fatal(err)
	}
	return <-accepted, frames, peer
}

func TestNothingFollowsTheCloseFrame(t *testing.T) {
	const (
		noMask = "\x00\x00\x00\x00"
		ping   = "\x89\x80" + noMask
		normal = "\x88\x82" + noMask + "\x03\xe8"
	)
	for name, c := range map[string]struct {
		begin       func(*Conn, net.Conn)
		want, reply string
	}{
		"the server closes": {func(c *Conn, _ net.Conn) {
			serve(c)
			c.Send([]byte("hi"))
			c.Close(Restart, "longer than the write buffer")
		}, "\x81\x02hi\x88\x1e\x03\xf4longer than the write buffer", ping + normal},
		"the server closes before it serves": {func(c *Conn, _ net.Conn) {
			c.Close(Gone, "")
		}, "\x88\x02\x11\x34", normal},
		"a message is too big": {func(c *Conn, peer net.Conn) {
			serve(c)
			_, _ = io.WriteString(peer, "\x81\xfe\x40\x01"+noMask+strings.Repeat("a", MaxMessage+1))
		}, "\x88\x23\x03\xf1" + ErrTooBig.Error(), normal},
		"the peer closes": {func(c *Conn, peer net.Conn) {
			serve(c)
			_, _ = io.WriteString(peer, normal)
		}, "\x88\x02\x03\xe8", ""},
	} {
		conn, frames, peer := rawPair(t)
		c.begin(conn, peer)
		got := make([]byte, len(c.want))
		if _, err := io.ReadFull(frames, got); err != nil || string(got) != c.want {
			t.Fatalf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
		_, _ = io.WriteString(peer, c.reply)
		if rest, err := io.ReadAll(frames); err != nil || len(rest) > 0 {
			t.Errorf("%s: after the close frame come %q, %v", name, rest, err)
		}
	}
}
