package cluster

import (
	"context"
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
		_, _ = t.client.Write(socket.CloseFrame(code))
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
	var sent socket.Frames
	for chunk := make([]byte, tunnelBuffer); ; {
		n, err := t.owner.Read(chunk)
		if n > 0 {
			_ = t.client.SetWriteDeadline(time.Now().Add(stallLimit))
			if _, err := t.client.Write(sent.Follow(chunk[:n])); err != nil {
				return false
			}
		}
		if err != nil {
			return sent.CanClose()
		}
	}
}
