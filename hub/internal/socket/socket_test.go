package socket

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"nhooyr.io/websocket"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// unwrapper is middleware that hides the Hijacker, as a logging wrapper does.
type unwrapper struct{ http.ResponseWriter }

func (u unwrapper) Unwrap() http.ResponseWriter { return u.ResponseWriter }

func listen(t *testing.T, opts Options) (url string, accepted <-chan *Conn) {
	t.Helper()
	conns := make(chan *Conn, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c, err := Accept(unwrapper{w}, r, opts); err == nil {
			conns <- c
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, conns
}

// pair returns both ends of a real socket. The server's is not served yet.
func pair(t *testing.T, opts Options) (*Conn, *websocket.Conn) {
	t.Helper()
	url, accepted := listen(t, opts)
	peer, _, err := websocket.Dial(t.Context(), url, nil)
	if err != nil {
		t.Fatal(err)
	}
	peer.SetReadLimit(-1)
	t.Cleanup(func() { _ = peer.CloseNow() })
	return <-accepted, peer
}

// serve returns a channel of c's messages, which closes with the connection.
func serve(c *Conn) <-chan []byte {
	messages := make(chan []byte, 16)
	c.Serve(func(msg []byte) { messages <- msg }, func() { close(messages) })
	return messages
}

func next(t *testing.T, messages <-chan []byte) ([]byte, bool) {
	t.Helper()
	select {
	case msg, ok := <-messages:
		return msg, ok
	case <-time.After(time.Minute):
		t.Fatal("neither a message nor the end came")
		return nil, false
	}
}

func wantEnd(t *testing.T, messages <-chan []byte) {
	t.Helper()
	if msg, ok := next(t, messages); ok {
		t.Fatalf("got %.40q, want the end", msg)
	}
}

func wantClose(t *testing.T, peer *websocket.Conn, want Code) {
	t.Helper()
	if _, _, err := peer.Read(t.Context()); Code(websocket.CloseStatus(err)) != want {
		t.Fatalf("read gave %v, want close code %d", err, want)
	}
}

func write(t *testing.T, peer *websocket.Conn, kind websocket.MessageType, msg []byte) {
	t.Helper()
	if err := peer.Write(t.Context(), kind, msg); err != nil {
		t.Fatal(err)
	}
}

func TestCloseFollowsEveryQueuedMessageInOrder(t *testing.T) {
	for _, served := range []bool{true, false} {
		c, peer := pair(t, Options{})
		if served {
			serve(c)
		}
		for i := range 2000 {
			c.Send([]byte(strconv.Itoa(i)))
		}
		c.Close(Gone, strings.Repeat("é", 100))
		c.Send([]byte("too late"))
		for i := range 2000 {
			if _, msg, err := peer.Read(t.Context()); err != nil || string(msg) != strconv.Itoa(i) {
				t.Fatalf("message %d is %q, %v", i, msg, err)
			}
		}
		wantClose(t, peer, Gone)
	}
}

func TestMessagesUpToTheLimitArriveAndALargerOneCloses(t *testing.T) {
	for _, size := range []int{MaxMessage + 1, 1 << 20} {
		c, peer := pair(t, Options{})
		messages := serve(c)
		write(t, peer, websocket.MessageText, bytes.Repeat([]byte("a"), MaxMessage))
		write(t, peer, websocket.MessageBinary, []byte("a"))
		write(t, peer, websocket.MessageText, bytes.Repeat([]byte("a"), size))
		if msg, _ := next(t, messages); len(msg) != MaxMessage {
			t.Errorf("the largest message came with %d bytes", len(msg))
		}
		if msg, ok := next(t, messages); msg != nil || !ok {
			t.Errorf("a binary message came as %q, %v", msg, ok)
		}
		wantClose(t, peer, 1009)
		wantEnd(t, messages)
	}
}

func TestAStalledPeerIsDroppedWithoutBlockingTheSender(t *testing.T) {
	c, _ := pair(t, Options{Heartbeat: time.Hour})
	messages := serve(c)
	msg := make([]byte, 64<<10)
	for range 2000 { // far more than the kernel buffers
		c.Send(msg)
	}
	wantEnd(t, messages)
}

func TestStalledPeersHoldUpNobodyInTheLane(t *testing.T) {
	var group Group
	opts := Options{Group: &group, Heartbeat: time.Hour}
	reader, peer := pair(t, opts)
	serve(reader)
	large := make([]byte, 8<<20) // more than the kernel buffers
	for range runtime.GOMAXPROCS(0) + 2 {
		stalled, _ := pair(t, opts)
		serve(stalled)
		stalled.SendInTurn(large)
	}
	for i := range 100 {
		[]func([]byte){reader.SendInTurn, reader.Send}[i%2]([]byte(strconv.Itoa(i)))
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for i := range 100 {
		if _, msg, err := peer.Read(ctx); err != nil || string(msg) != strconv.Itoa(i) {
			t.Fatalf("message %d is %q, %v", i, msg, err)
		}
	}
}

func TestOneMessageMayExceedTheQueue(t *testing.T) {
	c, peer := pair(t, Options{QueueBytes: 10})
	serve(c)
	c.Send(make([]byte, 100))
	if _, msg, err := peer.Read(t.Context()); len(msg) != 100 {
		t.Fatalf("got %d bytes, %v", len(msg), err)
	}
}

func TestASilentPeerIsDropped(t *testing.T) {
	c, _ := pair(t, Options{Heartbeat: 20 * time.Millisecond})
	wantEnd(t, serve(c))
}

func TestAPeerThatTalksAndThenDiesIsDropped(t *testing.T) {
	c, peer := pair(t, Options{Heartbeat: 500 * time.Millisecond})
	c.ponged = 1
	messages := serve(c)
	write(t, peer, websocket.MessageText, []byte("last words"))
	for _, open := next(t, messages); open; {
		_, open = next(t, messages)
	}
	if c.isOpen() {
		t.Fatal("the connection is still open")
	}
}

func TestPongsGiveTheLag(t *testing.T) {
	c, peer := pair(t, Options{Heartbeat: 2 * time.Second})
	messages := serve(c)
	peer.CloseRead(t.Context())
	for c.Lag() == 0 {
		select {
		case <-messages:
			t.Fatal("a peer that answers pings was dropped")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func TestAPeerIsNotBlamedWhileTheServerIsBusy(t *testing.T) {
	c, peer := pair(t, Options{Heartbeat: time.Hour})
	entered, proceed := make(chan struct{}), make(chan struct{})
	defer close(proceed)
	c.Serve(func([]byte) { close(entered); <-proceed }, func() {})
	write(t, peer, websocket.MessageText, []byte("move"))
	<-entered
	c.opts.Heartbeat = 200 * time.Millisecond
	c.ping()
	if !c.isOpen() {
		t.Fatal("the connection was dropped though its pong could not be read")
	}
}

func TestFramesRightBehindTheHandshakeArrive(t *testing.T) {
	url, accepted := listen(t, Options{})
	raw, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = raw.Close() }()
	const frame = "\x81\x82\x00\x00\x00\x00hi"
	_, _ = fmt.Fprint(raw, "GET / HTTP/1.1\r\nHost: siam\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"+
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"+strings.Repeat(frame, 40))
	if status, _ := bufio.NewReader(raw).ReadString('\n'); !strings.Contains(status, "101") {
		t.Fatalf("the handshake gave %q", status)
	}
	messages := serve(<-accepted)
	for i := range 40 {
		if msg, _ := next(t, messages); string(msg) != "hi" {
			t.Fatalf("message %d is %q", i, msg)
		}
	}
}

func TestShutdownClosesEveryConnectionAndLaterOnes(t *testing.T) {
	var group Group
	c, peer := pair(t, Options{Group: &group})
	messages := serve(c)
	if group.Len() != 1 {
		t.Fatalf("the group holds %d", group.Len())
	}
	done := make(chan error)
	go func() { done <- group.Shutdown(t.Context()) }()
	wantClose(t, peer, GoingAway)
	if err := <-done; err != nil || group.Len() != 0 {
		t.Fatalf("shutdown gave %v and left %d", err, group.Len())
	}
	wantEnd(t, messages)

	late, latePeer := pair(t, Options{Group: &group})
	messages = serve(late)
	wantClose(t, latePeer, GoingAway)
	wantEnd(t, messages)
}

func TestShutdownCutsOffWhoeverOutstaysItsContext(t *testing.T) {
	var group Group
	c, _ := pair(t, Options{Group: &group})
	messages := serve(c)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := group.Shutdown(ctx); err == nil {
		t.Error("shutdown did not report the context's end")
	}
	wantEnd(t, messages)
}
