package request

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"

	"siam/hub/internal/refusal"
)

const (
	// bodyDeadline is how long a body may take to arrive.
	bodyDeadline = 30 * time.Second
	// smallBody is less than the buffers of its connection, and so needs no budget.
	smallBody = 4 << 10
)

// Upload is a request's body on its way in.
type Upload struct {
	w       http.ResponseWriter
	r       *Request
	release func()
	unread  bool
}

// ExpectBody starts the deadline of a request's body. Unless Receive succeeds, the
// answer closes the connection: the HTTP server would wait for the rest of the body first.
func ExpectBody(w http.ResponseWriter, r *Request) Upload {
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyDeadline)) // a wrapped writer may have none
	}
	unread := r.ProtoMajor == 1 && (r.ContentLength < 0 || r.ContentLength > smallBody)
	if unread {
		w.Header().Set("Connection", "close")
	}
	return Upload{w: w, r: r, unread: unread}
}

// Unread reports whether a large body has not been received. After the answer, the HTTP
// server reads the rest until the deadline, so that a browser that is still sending sees it.
func (u *Upload) Unread() bool { return u.unread }

// Abandon has the connection close straight after the answer.
func (u *Upload) Abandon() { _ = http.NewResponseController(u.w).SetReadDeadline(time.Now()) }

// Receive reads the whole body into memory, where handlers and other nodes get it
// without waiting for the client. It first asks hold for the bytes of a large one.
func (u *Upload) Receive(hold func(bytes int) (release func(), err error)) (err error) {
	r, size := u.r, int(u.r.ContentLength)
	if size == 0 {
		return nil
	} else if size < 0 {
		size = MaxBody
	}
	var body bytes.Buffer
	ended := readUpTo(&body, r.Body, min(size, smallBody))
	if ended == nil && size > smallBody {
		if u.release, err = hold(size); err != nil {
			return err
		}
		ended = readUpTo(&body, r.Body, size)
	}
	if ended == nil {
		return ErrLargeBody
	} else if !errors.Is(ended, io.EOF) {
		return refusal.BadMessage.New("cutBody")
	}
	if u.unread {
		u.unread = false
		u.w.Header().Del("Connection")
	}
	r.Body = io.NopCloser(&body)
	return nil
}

// readUpTo returns io.EOF if the source ends before the buffer has more than size bytes, and nil if it goes on.
func readUpTo(buffer *bytes.Buffer, source io.Reader, size int) error {
	wanted := size + 1 - buffer.Len()
	buffer.Grow(wanted + bytes.MinRead)
	_, err := io.CopyN(buffer, source, int64(wanted))
	return err
}

// Release gives back what Receive held.
func (u *Upload) Release() {
	if u.release != nil {
		u.release()
	}
}
