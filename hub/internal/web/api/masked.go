package api

import (
	"time"

	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/watch"
)

// maskedConn is the connection of someone who came by a watch-only id. It does
// not embed the connection, so that no new way to send can pass the mask by.
type maskedConn struct {
	conn room.Conn
	mask *watch.Mask
}

func masked(conn room.Conn, mask *watch.Mask) room.Conn {
	if mask == nil {
		return conn
	}
	return maskedConn{conn, mask}
}

func (c maskedConn) Send(message []byte)       { c.conn.Send(c.mask.Apply(message)) }
func (c maskedConn) SendInTurn(message []byte) { c.conn.SendInTurn(c.mask.Apply(message)) }
func (c maskedConn) Lag() time.Duration        { return c.conn.Lag() }
func (c maskedConn) Probe(alive func())        { c.conn.Probe(alive) }

func (c maskedConn) Close(code socket.Code, reason string) {
	c.conn.Close(code, c.mask.ApplyString(reason))
}
