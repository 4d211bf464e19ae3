// Package socket owns a WebSocket once it is accepted: its queue, its deadlines
// and its heartbeat. It is the server's only importer of the WebSocket library,
// and knows nothing of what the messages mean.
//
// An idle connection is kept small: the HTTP handler returns after Accept, the
// buffers are tiny, and a writer runs only while there is something to write.
package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"nhooyr.io/websocket"

	"siam/hub/internal/metrics"
)

// MaxMessage is the size of the largest message that a peer may send.
const MaxMessage = 16 << 10

const (
	defaultQueueBytes = 512 << 10
	defaultHeartbeat  = 7 * time.Second
)

// Options are the settings of one connection. The zero value is usable.
type Options struct {
	// Group holds the connection until it ends. The default is a group of its own.
	Group *Group
	// QueueBytes bounds what may wait for a slow peer. The default is 512 KiB.
	QueueBytes int
	// Heartbeat is both the silence before a ping and the wait for its pong,
	// so a dead peer is noticed within twice this. The default is 7 s.
	Heartbeat time.Duration
}

// Conn is an accepted WebSocket. Any goroutine may call its methods.
// Whoever accepts one must call Serve or Close.
type Conn struct {
	ws   *websocket.Conn
	link *link
	opts Options
	born time.Time

	lag      atomic.Int64 // smoothed round trip, in nanoseconds
	heard    atomic.Int64 // when the last message came, as an age
	handling atomic.Bool  // onMessage is running, so no pong can be read
	ended    sync.Once

	mu      sync.Mutex // guards what follows
	queue   [][]byte
	queued  Backlog // bytes in the queue or being written
	writing bool    // a writer is running, or is awaited in the lane
	served  bool
	state   state
	code    Code // with reason, what to say once the queue is empty
	reason  string
	pinger  *time.Timer
	probes  []func() // who waits for the next probe
	probing bool
	ponged  time.Duration // when the last pong came, as an age
}

// Accept upgrades the request, or answers it with an HTTP error. The caller has
// checked the Origin, and should return from its handler soon: that frees the
// HTTP server's goroutine and buffers.
func Accept(w http.ResponseWriter, r *http.Request, opts Options) (*Conn, error) {
	if opts.Group == nil {
		opts.Group = &Group{}
	}
	if opts.QueueBytes == 0 {
		opts.QueueBytes = defaultQueueBytes
	}
	if opts.Heartbeat == 0 {
		opts.Heartbeat = defaultHeartbeat
	}
	h := &hijacker{ResponseWriter: w}
	ws, err := websocket.Accept(h, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, fmt.Errorf("opening a WebSocket: %w", err)
	}
	// The limit is kept by read, which also waits for the peer to hear of it.
	ws.SetReadLimit(-1)
	c := &Conn{ws: ws, link: h.link, opts: opts, born: time.Now()}
	metrics.Connections(1)
	if !opts.Group.add(c) {
		c.Close(GoingAway, ShutdownReason)
	}
	return c, nil
}

// Serve starts reading and pinging, and returns at once.
//
// onMessage gets each message in turn and may keep it; a binary one comes as
// nil. While it blocks, nothing more is read. onClose is called exactly once,
// after the last onMessage.
func (c *Conn) Serve(onMessage func([]byte), onClose func()) {
	c.mu.Lock()
	c.served = true
	c.startHeartbeat()
	c.mu.Unlock()
	go c.read(onMessage, onClose)
}

// lull is the silence that marks a peer as one that seldom speaks.
const lull = time.Second

// read hands on messages until the connection ends. Handling one grows the goroutine's
// stack by more than all else that the connection holds, and it would stay grown. So
// after a lone message, such as a page's heartbeat, a new goroutine takes over.
func (c *Conn) read(onMessage func([]byte), onClose func()) {
	for {
		before := c.heard.Load()
		kind, r, err := c.ws.Reader(context.Background())
		if err != nil || c.receive(kind, r, onMessage) != nil {
			c.end(onClose)
			return
		}
		if before == 0 || time.Duration(c.heard.Load()-before) > lull {
			go c.read(onMessage, onClose)
			return
		}
	}
}

// ErrTooBig is why a message past MaxMessage closes its connection.
var ErrTooBig = errors.New("a message may hold at most 16 KiB")

func (c *Conn) receive(kind websocket.MessageType, r io.Reader, onMessage func([]byte)) error {
	msg, err := readMessage(r)
	if err != nil {
		return err
	}
	if len(msg) > MaxMessage {
		metrics.Dropped("too_big")
		_ = c.link.SetDeadline(time.Now().Add(closeWait))
		_ = c.ws.Close(websocket.StatusMessageTooBig, ErrTooBig.Error())
		return ErrTooBig
	}
	if kind != websocket.MessageText {
		msg = nil
	}
	c.heard.Store(int64(c.age()))
	if c.isOpen() {
		c.handling.Store(true)
		onMessage(msg)
		c.handling.Store(false)
	}
	return nil
}

// readMessage reads up to a byte past the limit, into a slice of just that size.
func readMessage(r io.Reader) ([]byte, error) {
	buffer := buffers.Get().(*bytes.Buffer)
	defer recycle(buffer)
	_, err := buffer.ReadFrom(io.LimitReader(r, MaxMessage+1))
	return append([]byte{}, buffer.Bytes()...), err
}
