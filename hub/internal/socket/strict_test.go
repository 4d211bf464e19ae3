package socket

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gobwas/ws"
)

// strict is a client of another library, which fails the test on any frame that RFC 6455 forbids.
type strict struct {
	t    *testing.T
	conn net.Conn
	in   *bufio.Reader
}

func strictPair(t *testing.T) (*Conn, strict) {
	url, accepted := listen(t, Options{QueueBytes: 64 << 20, Heartbeat: time.Minute})
	conn, _, _, err := ws.Dial(t.Context(), strings.Replace(url, "http", "ws", 1))
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.SetDeadline(time.Now().Add(time.Minute))
	c := <-accepted
	ended := serve(c)
	t.Cleanup(func() {
		_ = conn.Close()
		wantEnd(t, ended)
	})
	return c, strict{t, conn, bufio.NewReader(conn)}
}

func (s strict) send(frame ws.Frame) { _ = ws.WriteFrame(s.conn, ws.MaskFrame(frame)) }

func (s strict) read() ws.Frame {
	s.t.Helper()
	start, err := s.in.Peek(2)
	if err != nil {
		s.t.Fatal(err)
	}
	mark := start[1]
	header, err := ws.ReadHeader(s.in)
	if err = errors.Join(err, ws.CheckHeader(header, ws.StateClientSide)); err != nil {
		s.t.Fatal(err)
	}
	frame := ws.Frame{Header: header, Payload: make([]byte, header.Length)}
	if _, err := io.ReadFull(s.in, frame.Payload); err != nil {
		s.t.Fatal(err)
	}
	if shortest := ws.MustCompileFrame(frame); shortest[1] != mark || !frame.Header.Fin {
		s.t.Fatalf("the frame %+v has the length mark %d, want %d and no fragment", frame.Header, mark, shortest[1])
	}
	return frame
}

func filler(length int) []byte { return bytes.Repeat([]byte{'a' + byte(length%26)}, length) }

var boundaries = []int{0, 1, 13, 14, 15, 16, 17, 124, 125, 126, 127, 128, 65534, 65535, 65536, 65537, 1 << 20}

func TestAStrictClientReadsEveryBoundaryOfLength(t *testing.T) {
	c, peer := strictPair(t)
	for _, length := range boundaries {
		c.Send(filler(length))
		c.SendInTurn(filler(length))
	}
	for _, length := range boundaries {
		for range 2 {
			if frame := peer.read(); frame.Header.OpCode != ws.OpText || !bytes.Equal(frame.Payload, filler(length)) {
				t.Fatalf("got %+v, want a text of %d bytes", frame.Header, length)
			}
		}
	}
}

// A long ping's pong and a long reason reach the link in several writes.
func TestPingsAndAClosePassBetweenTheFramesOfABroadcast(t *testing.T) {
	const pings = 200
	for _, byPeer := range []bool{true, false} {
		c, peer := strictPair(t)
		var sender sync.WaitGroup
		credit := make(chan struct{}, 16)
		done := make(chan struct{})
		sender.Go(func() {
			for i := 0; ; i++ {
				select {
				case credit <- struct{}{}:
					c.SendInTurn(filler(i % 300))
				case <-done:
					return
				}
			}
		})

		reason := strings.Repeat("r", maxReason)
		texts, pongs := 0, 0
		peer.send(ws.NewPingFrame(filler(125)))
		for closed := false; !closed; {
			switch frame := peer.read(); frame.Header.OpCode {
			case ws.OpText:
				if !bytes.Equal(frame.Payload, filler(texts%300)) {
					t.Fatalf("text %d is %q", texts, frame.Payload)
				}
				texts++
				<-credit
			case ws.OpPing:
				peer.send(ws.NewPongFrame(frame.Payload))
			case ws.OpPong:
				if !bytes.Equal(frame.Payload, filler(125)) {
					t.Fatalf("pong %d is %q", pongs, frame.Payload)
				}
				c.Probe(func() {})
				switch pongs++; {
				case pongs < pings:
					peer.send(ws.NewPingFrame(filler(125)))
				case byPeer:
					peer.send(ws.NewCloseFrame(ws.NewCloseFrameBody(ws.StatusCode(Gone), reason)))
				default:
					c.Close(Gone, reason)
				}
			case ws.OpClose:
				if code, why := ws.ParseCloseFrameData(frame.Payload); Code(code) != Gone || why != reason || pongs != pings {
					t.Fatalf("closed with %d %q after %d pongs", code, why, pongs)
				}
				if closed = true; !byPeer {
					peer.send(frame)
				}
			}
		}
		if rest, _ := io.ReadAll(peer.in); len(rest) > 0 {
			t.Errorf("%.40q follows the close frame", rest)
		}
		close(done)
		sender.Wait()
	}
}
