package web

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"siam/hub/internal/web/request"
)

// otherNode owns every room, and keeps the bodies that are passed on to it.
type otherNode struct{ bodies []string }

func (n *otherNode) Route(_ http.ResponseWriter, r *http.Request, _ Caller, _ string, _ func() error) error {
	body, err := io.ReadAll(r.Body)
	n.bodies = append(n.bodies, string(body))
	return err
}
func (*otherNode) Forwarded(*http.Request) (Caller, bool) { return Caller{}, false }
func (*otherNode) Ready() error                           { return nil }

type timedRecorder struct {
	*httptest.ResponseRecorder
	deadline time.Time
}

func (w *timedRecorder) SetReadDeadline(deadline time.Time) error {
	w.deadline = deadline
	return nil
}

// stall is a body that says when it is first read, and ends when it is told to.
type stall struct{ began, end chan struct{} }

func (s stall) Read([]byte) (int, error) {
	s.began <- struct{}{}
	<-s.end
	return 0, io.ErrUnexpectedEOF
}

func upload(s *Server, body io.Reader, length int64) *timedRecorder {
	r := httptest.NewRequest("POST", "/ws/abcdefghij/poll", body)
	r.ContentLength = length
	w := &timedRecorder{ResponseRecorder: httptest.NewRecorder()}
	s.ServeHTTP(w, r)
	return w
}

func TestOnlyWholeBodiesWithinTheirLimitsGoToAnotherNode(t *testing.T) {
	node := &otherNode{}
	s := guarded(t, Config{Cluster: node})
	for _, size := range []int{1, 4096, 4097, request.MaxBody} {
		for _, length := range []int64{int64(size), -1} {
			body := strings.Repeat("x", size)
			node.bodies = nil
			w := upload(s, iotest.HalfReader(strings.NewReader(body)), length)
			if len(node.bodies) != 1 || node.bodies[0] != body || w.deadline.IsZero() || w.Header().Get("Connection") != "" {
				t.Errorf("%d bytes, declared as %d: status %d, deadline %v, headers %v", size, length, w.Code, w.deadline, w.Header())
			}
		}
	}

	node.bodies = nil
	if w := upload(s, strings.NewReader(strings.Repeat("x", request.MaxBody+1)), -1); w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("one byte too many gets %d", w.Code)
	}
	if w := upload(s, iotest.ErrReader(errors.New("too late")), 10); w.Code != http.StatusBadRequest {
		t.Errorf("a body that never comes gets %d", w.Code)
	}

	const share = 64
	stalled, ended := stall{make(chan struct{}), make(chan struct{})}, make(chan *timedRecorder)
	start := strings.Repeat("x", 5000)
	for range share {
		go func() { ended <- upload(s, io.MultiReader(strings.NewReader(start), stalled), request.MaxBody) }()
		<-stalled.began
	}
	if w := upload(s, strings.NewReader(start), -1); w.Code != http.StatusTooManyRequests || w.Header().Get("Connection") != "close" {
		t.Errorf("an upload past the share gets %d, with %v", w.Code, w.Header())
	}
	close(stalled.end)
	for range share {
		<-ended
	}
	if upload(s, strings.NewReader(start), -1); len(node.bodies) != 1 {
		t.Errorf("%d bodies were passed on, want only the last", len(node.bodies))
	}
}

func TestOnlyAFewRefusedBodiesAreReadToTheirEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := guarded(t, Config{Cluster: &otherNode{}})
		for n := 1; n <= 30; n++ {
			w := upload(s, strings.NewReader(""), request.MaxBody+1)
			if awaited := w.deadline.After(time.Now()); w.Code != http.StatusRequestEntityTooLarge || awaited != (n <= 20) {
				t.Errorf("refusal %d: status %d, and the rest is awaited: %t", n, w.Code, awaited)
			}
		}
	})
}
