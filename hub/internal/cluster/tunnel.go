package cluster

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"siam/hub/internal/socket"
)

const (
	// stallLimit is how long a client may take nothing before it is dropped.
	stallLimit = 15 * time.Second
	// linger is how long a client gets to read the close frame.
	linger = time.Second
	// tunnelBuffer is small because a socket holds two for life.
	tunnelBuffer = 1024
)

// A tunnel carries a WebSocket's bytes between a client and the owning node,
// pings included, so that the owner sees the client's own lag and silence.
type tunnel struct {
	client net.Conn
	owner  io.ReadWriteCloser
}

// openTunnel passes the owner's upgrade on to the client, and returns while
// the socket goes on, for as long as life lasts.
func (n *Node) openTunnel(life context.Context, w http.ResponseWriter, upgrade *http.Response, owner io.ReadWriteCloser) error {
	client, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return errors.Join(err, owner.Close())
	}
	// A failure here is the connection's, which the tunnel meets next.
	_ = client.SetDeadline(time.Time{})
	_ = upgrade.Write(buffered)
	_ = buffered.Flush()
	if early, _ := buffered.Peek(buffered.Reader.Buffered()); len(early) > 0 {
		_, _ = owner.Write(early)
	}

	t := tunnel{client, owner}
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.life.Err() != nil {
		_, _ = owner.Close(), client.Close() // Leave is no longer waiting for tunnels
		return nil
	}
	n.tunnels.Go(func() { t.run(life) })
	return nil
}

func (t tunnel) run(life context.Context) {
	defer context.AfterFunc(life, func() {
		_ = t.owner.Close()
		_ = t.client.SetDeadline(time.Now().Add(linger))
	})()
	heardOut := make(chan struct{})
	go func() {
		defer close(heardOut)
		t.toOwner()
	}()

	if t.toClient() {
		code := socket.Restart
		if errors.Is(context.Cause(life), errLeaving) {
			code = socket.GoingAway
		}
		_ = t.client.SetWriteDeadline(time.Now().Add(linger))
		_, _ = t.client.Write(closeFrame(code))
	}
	_ = t.owner.Close()
	// Closing with bytes unread resets the connection, which can lose the close frame.
	if tcp, ok := t.client.(interface{ CloseWrite() error }); ok {
		_ = tcp.CloseWrite()
	}
	_ = t.client.SetReadDeadline(time.Now().Add(linger))
	<-heardOut
	_ = t.client.Close()
}

// toOwner reads the client to its end, even once the owner is gone.
func (t tunnel) toOwner() {
	defer func() { _ = t.owner.Close() }()
	for chunk := make([]byte, tunnelBuffer); ; {
		n, err := t.client.Read(chunk)
		if err != nil {
			return
		}
		_, _ = t.owner.Write(chunk[:n])
	}
}

// toClient runs until either end fails, and reports whether the client is owed
// a close frame and can take one.
func (t tunnel) toClient() (owed bool) {
	var sent frames
	for chunk := make([]byte, tunnelBuffer); ; {
		n, err := t.owner.Read(chunk)
		if n > 0 {
			sent.follow(chunk[:n])
			_ = t.client.SetWriteDeadline(time.Now().Add(stallLimit))
			if _, err := t.client.Write(chunk[:n]); err != nil {
				return false
			}
		}
		if err != nil {
			return sent.canClose()
		}
	}
}

const (
	finalFragment = 0x80
	opcodeMask    = 0x0f
	opcodeClose   = 0x08
)

func closeFrame(code socket.Code) []byte {
	return binary.BigEndian.AppendUint16([]byte{finalFragment | opcodeClose, 2}, uint16(code))
}

// frames follows where a server's WebSocket frames begin and end (RFC 6455,
// section 5.2). A server's frames have no mask.
type frames struct {
	header  []byte // as much of the next header as has come
	payload uint64 // bytes left of the current frame
	closed  bool
}

func (f *frames) follow(chunk []byte) {
	for len(chunk) > 0 {
		if f.payload > 0 {
			skip := min(f.payload, uint64(len(chunk)))
			f.payload, chunk = f.payload-skip, chunk[skip:]
			continue
		}
		f.header, chunk = append(f.header, chunk[0]), chunk[1:]
		switch h := f.header; {
		case len(h) == 2 && h[1] < 126:
			f.payload = uint64(h[1])
		case len(h) == 4 && h[1] == 126:
			f.payload = uint64(binary.BigEndian.Uint16(h[2:]))
		case len(h) == 10:
			f.payload = binary.BigEndian.Uint64(h[2:])
		default:
			continue
		}
		f.closed = f.closed || f.header[0]&opcodeMask == opcodeClose
		f.header = f.header[:0]
	}
}

// canClose reports whether a close frame could come next.
func (f *frames) canClose() bool { return !f.closed && f.payload == 0 && len(f.header) == 0 }
