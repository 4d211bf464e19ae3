package release

import (
	"encoding/json"
	"errors"
	"slices"

	"siam/e2e/internal/client"
)

// socket is a connection whose messages go into the transcript.
type socket struct {
	*client.Conn
	name  string
	heard int // how many of its messages the transcript has passed
}

// open dials a socket, and leaves its messages to the caller.
func (s *script) open(who person, path string, from int) *socket {
	s.Helper()
	return &socket{Conn: client.Must(who.Dial(path, client.State{V: from}))(s), name: who.name}
}

// enter connects to a room. The transcript has all that the socket hears until it leaves.
func (s *script) enter(who person, path string) *socket {
	s.Helper()
	c := s.open(who, path, 0)
	s.sockets = append(s.sockets, c)
	s.listen(who.name+" connects to "+path, c)
	return c
}

func (s *script) leave(sockets ...*socket) {
	for _, c := range sockets {
		c.Close()
	}
	s.sockets = slices.DeleteFunc(s.sockets, func(c *socket) bool { return slices.Contains(sockets, c) })
}

// send sends each message, and holds what every socket then hears to the transcript.
func (s *script) send(c *socket, messages ...string) {
	s.Helper()
	for _, message := range messages {
		client.Check(s, c.Send(message))
		s.listen(c.name+" sends "+message, c)
	}
}

// play has two sockets take turns.
func (s *script) play(mover, other *socket, moves ...string) {
	s.Helper()
	for _, move := range moves {
		s.send(mover, show(client.Object{"type": "move", "ply": mover.State().Position.Ply(), "move": move}))
		mover, other = other, mover
	}
}

// listen takes what each socket has heard, once the room has dealt with all that one of them sent.
func (s *script) listen(name string, first *socket) {
	s.Helper()
	first.roundTrip(s)
	heard := client.Object{}
	for _, c := range s.sockets {
		c.roundTrip(s)
		heard[c.name] = s.news(c, "pong", "presence")
	}
	s.expect(name, heard)
}

// roundTrip returns a pong, which follows all that the server had to say before it.
func (c *socket) roundTrip(s *script) client.Message {
	s.Helper()
	client.Check(s, c.Send(`{"type":"ping"}`))
	for {
		pong, err := c.Await("pong")
		if _, refused := errors.AsType[*client.Refusal](err); !refused {
			return client.Must(pong, err)(s)
		}
	}
}

// news returns the messages since the last call. Like a client of the release, it ignores new types.
func (s *script) news(c *socket, except ...string) []json.RawMessage {
	all, news := c.Messages(), []json.RawMessage{}
	for _, m := range all[c.heard:] {
		if m.Type == "carryCode" {
			s.hide(m.Field("code"), "code")
		}
		if !slices.Contains(except, m.Type) && (s.known == nil || s.known[m.Type]) {
			news = append(news, m.Raw)
		}
	}
	c.heard = len(all)
	return news
}

// latest returns the newest message of a type, which is empty if none has come.
func (c *socket) latest(kind string) client.Message {
	for _, m := range slices.Backward(c.Messages()) {
		if m.Type == kind {
			return m
		}
	}
	return client.Message{Raw: []byte("null")}
}

func (s *script) expectLatest(c *socket, kind string, loose ...string) {
	s.Helper()
	s.eventually(c.name+"'s latest "+kind, func() any { return json.RawMessage(c.latest(kind).Raw) }, loose...)
}

func (s *script) expectClose(name string, c *socket) {
	s.Helper()
	s.expect(name, client.Object{"closeCode": client.Must(c.AwaitClose())(s)})
	s.leave(c)
}

// refusedSocket holds to the transcript the HTTP answer to a socket that is not let in.
func (s *script) refusedSocket(who person, path string) {
	s.Helper()
	_, err := who.Dial(path, client.State{})
	response, refused := errors.AsType[*client.Response](err)
	if !refused {
		s.Fatalf("%s is let in at %s: %v", who.name, path, err)
	}
	s.expect(who.name+" is refused "+path, s.summary(response))
}
