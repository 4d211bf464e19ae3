package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"sync"
)

// The library's buffers live as long as the connection. A move fits the first;
// the second need only hold a ping, since link frames the messages.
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

// link is the network connection under a WebSocket. Messages are framed here, since
// the library hands each frame's context to another goroutine and back, which
// costs a quarter of a delivery. The library writes only control frames.
type link struct {
	net.Conn
	mu      sync.Mutex
	control Frames // follows what the library writes
	pending []byte // the start of its present frame
}

// send writes text messages with one system call. Nothing follows a close frame.
func (l *link) send(messages [][]byte) error {
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	for _, message := range messages {
		buffer.Write(appendTextHeader(buffer.AvailableBuffer(), len(message)))
		buffer.Write(message)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.control.closed {
		return nil
	}
	_, err := l.Conn.Write(buffer.Bytes())
	return err
}

// Write takes the library's frames, which may come in pieces, and writes each one
// whole, so that no message lands inside it. It drops whatever follows a close
// frame: the library answers every close frame with one, even the reply to its own.
func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending = append(l.pending, l.control.Follow(p)...)
	if len(l.pending) == 0 || !l.control.between() {
		return len(p), nil
	}
	frame := l.pending
	l.pending = nil
	if _, err := l.Conn.Write(frame); err != nil {
		return 0, err
	}
	return len(p), nil
}
