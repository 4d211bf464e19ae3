package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"sync"
	"time"
)

// The library's buffers live as long as the connection. A move fits the first;
// the second need only hold a ping, since link gathers everything else.
const (
	readBuffer  = 128
	writeBuffer = 16
)

// hijacker hands the library a link and small buffers in place of the HTTP
// server's. It also sees through middleware that only has Unwrap.
type hijacker struct {
	http.ResponseWriter
	link *link
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.link = &link{Conn: conn}

	// The library carries over what is buffered: frames sent right behind the handshake.
	early, _ := large.Peek(large.Reader.Buffered())
	r := bufio.NewReaderSize(io.MultiReader(bytes.NewReader(early), conn), max(readBuffer, len(early)))
	_, _ = r.Peek(len(early))
	return h.link, bufio.NewReadWriter(r, bufio.NewWriterSize(h.link, writeBuffer)), nil
}

// buffers are lent for the length of one read or write.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func recycle(buffer *bytes.Buffer) {
	buffer.Reset()
	buffers.Put(buffer)
}

// link is the network connection under a WebSocket. Between hold and release it
// gathers writes in a borrowed buffer, so that several messages cost one packet.
type link struct {
	net.Conn
	mu   sync.Mutex
	held *bytes.Buffer
	sent Frames
}

func (l *link) hold() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.held = buffers.Get().(*bytes.Buffer)
}

// Write drops whatever follows a close frame. The library answers every close
// frame with one, even the peer's reply to its own.
func (l *link) Write(p []byte) (n int, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if allowed := l.sent.Follow(p); l.held != nil {
		l.held.Write(allowed)
	} else if len(allowed) > 0 {
		if n, err = l.Conn.Write(allowed); err != nil {
			return n, err
		}
	}
	return len(p), nil
}

func (l *link) release() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := l.held.WriteTo(l.Conn)
	recycle(l.held)
	l.held = nil
	return err
}

// Close lets out what is held, which may be the answer to the peer's close frame.
func (l *link) Close() error {
	if l.mu.TryLock() {
		if l.held != nil {
			_ = l.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
			_, _ = l.held.WriteTo(l.Conn)
		}
		l.mu.Unlock()
	}
	return l.Conn.Close()
}
