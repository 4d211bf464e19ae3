package poll

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/socket"
	"siam/hub/internal/wire"
)

var ada = Owner{"ada", "/ws/room/poll"}

// peer is a served connection, with what its callbacks have been told.
type peer struct {
	*Conn
	t      *testing.T
	heard  []string
	closed chan struct{}
}

func open(t *testing.T, g *Group) *peer {
	p := &peer{Conn: g.Open(ada), t: t, closed: make(chan struct{})}
	p.Serve(func(message []byte) { p.heard = append(p.heard, string(message)) }, func() { close(p.closed) })
	t.Cleanup(g.Shutdown)
	return p
}

// start makes a request, and returns once it has been answered or waits.
func (p *peer) start(ctx context.Context, r Request) <-chan string {
	answered := make(chan string, 1)
	r.Session = p.id
	go func() {
		if answer, err := p.group.Exchange(ctx, ada, r); err != nil {
			answered <- err.Error()
		} else {
			answered <- string(wire.Encode(answer))
		}
	}()
	synctest.Wait()
	return answered
}

func (p *peer) ask(r Request) string { return <-p.start(p.t.Context(), r) }

func (p *peer) isClosed() bool {
	synctest.Wait()
	select {
	case <-p.closed:
		return true
	default:
		return false
	}
}

func messages(texts ...string) (raw []json.RawMessage) {
	for _, text := range texts {
		raw = append(raw, json.RawMessage(text))
	}
	return raw
}

func is[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func story(t *testing.T, tell func(*testing.T, *peer)) {
	synctest.Test(t, func(t *testing.T) { tell(t, open(t, &Group{})) })
}

func TestAMessageIsKeptUntilTheClientConfirmsIt(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		waiting := p.start(t.Context(), Request{Wait: true})
		is(t, len(waiting), 0)
		p.Send([]byte("1"))
		is(t, <-waiting, `{"messages":[1]}`)
		p.Send([]byte("2"))
		is(t, p.ask(Request{Wait: true}), `{"messages":[1,2]}`)
		is(t, p.ask(Request{Received: 1}), `{"messages":[2],"pauseMs":1000}`)
		is(t, p.ask(Request{Received: 2, Wait: true}), `{}`)
		for _, wrong := range []int{1, 3, -1} {
			is(t, p.ask(Request{Received: wrong}), wire.Malformed("received").Error())
		}
	})
}

func TestARepeatedPostIsHeardOnce(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		p.ask(Request{Messages: messages("1", "2")})
		p.ask(Request{Messages: messages("1")})
		p.ask(Request{Sent: 1, Messages: messages("2", "3")})
		is(t, p.ask(Request{Sent: 4, Messages: messages("5")}), wire.Malformed("sent").Error())
		is(t, fmt.Sprint(p.heard), "[1 2 3]")
	})
}

func TestTheCloseCodeFollowsTheQueue(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		p.Send([]byte("1"))
		p.Close(socket.Gone, "gone")
		p.Send([]byte("2"))
		p.ask(Request{Messages: messages("3")})
		is(t, p.ask(Request{Wait: true}), `{"messages":[1],"close":{"code":4404,"reason":"gone"}}`)
		is(t, p.isClosed(), true)
		is(t, len(p.heard), 0)
		is(t, p.ask(Request{Received: 1}), `{"close":{"code":1012}}`)
	})
}

func TestAClientThatKeepsPollingStaysAndASilentOneIsDropped(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		for range 10 {
			is(t, p.ask(Request{Wait: true}), `{}`)
			time.Sleep(80 * time.Millisecond)
		}
		is(t, p.Lag(), 80*time.Millisecond)
		is(t, p.isClosed(), false)
		time.Sleep(holdTime)
		is(t, p.isClosed(), true)
	})
}

func TestAClientThatHangsUpIsSoonGoneUnlessItReturns(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		for range 2 {
			is(t, p.isClosed(), false)
			ctx, hangUp := context.WithCancel(t.Context())
			waiting := p.start(ctx, Request{Wait: true})
			hangUp()
			<-waiting
			time.Sleep(returnWait - time.Second)
		}
		time.Sleep(time.Second)
		is(t, p.isClosed(), true)
	})
}

func TestAClientThatFallsBehindIsDropped(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		for range 3 {
			p.Send([]byte(strings.Repeat("1", queueBytes/2)))
		}
		is(t, p.isClosed(), true)
	})
}

func TestAProbeIsAnsweredByTheNextRequest(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		waiting, answers := p.start(t.Context(), Request{Wait: true}), 0
		p.Probe(func() { answers++ })
		p.Probe(func() { answers++ })
		synctest.Wait()
		is(t, len(waiting), 1)
		is(t, answers, 0)
		p.ask(Request{})
		p.ask(Request{})
		is(t, answers, 2)
	})
}

func TestOneGuestsPollsLeaveTheBrowserSomeConnections(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		var waiting <-chan string
		for range maxHolds {
			waiting = open(t, p.group).start(t.Context(), Request{Wait: true})
			is(t, len(waiting), 0)
		}
		is(t, p.ask(Request{Wait: true}), `{"pauseMs":1000}`)
		<-waiting
		is(t, p.ask(Request{Wait: true}), `{}`)
	})
}

func TestASessionServesOnlyItsOwner(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		for _, other := range []Owner{{"bo", ada.Path}, {"", ada.Path}, {ada.Guest, "/ws/other/poll"}} {
			answer, _ := p.group.Exchange(t.Context(), other, Request{Session: p.id, Messages: messages("1")})
			is(t, answer.Close.Code, socket.Restart)
		}
		is(t, len(p.heard), 0)
	})
}

func TestAStoppingHTTPServerDoesNotWaitForAPoll(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		server := &http.Server{ReadHeaderTimeout: time.Second}
		waiting := p.start(context.WithValue(t.Context(), http.ServerContextKey, server), Request{Wait: true})
		is(t, server.Shutdown(t.Context()), nil)
		is(t, strings.Contains(<-waiting, `"code":1001`), true)
	})
}

func TestShutdownTellsThoseWhoWaitAndThoseWhoComeLater(t *testing.T) {
	story(t, func(t *testing.T, p *peer) {
		const goodbye = `{"close":{"code":1001,"reason":"the server is stopping"}}`
		waiting := p.start(t.Context(), Request{Wait: true})
		p.group.Shutdown()
		is(t, p.isClosed(), true)
		is(t, <-waiting, goodbye)
		is(t, p.ask(Request{}), goodbye)
		late := open(t, p.group)
		is(t, late.Greeting().Close.Code, socket.GoingAway)
		<-late.closed
	})
}
