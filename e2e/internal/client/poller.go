package client

import (
	"fmt"
	"slices"
	"time"

	"siam/e2e/internal/wait"
)

// Poller is a live connection over plain HTTP. It polls only inside Await.
type Poller struct {
	// Via makes the requests. A test may point it at another node.
	Via Guest

	path, session  string
	sent, received int
	unread         []Message
	closed         *Closed
}

// Closed is the end of a Poller's connection.
type Closed struct{ Code int }

func (c *Closed) Error() string { return fmt.Sprint("closed with ", c.Code) }

// Poll opens a connection at a route that ends in /poll, before any query.
func (g Guest) Poll(path string) (*Poller, error) {
	p := &Poller{Via: g, path: path}
	return p, p.post(Object{})
}

// Send posts messages in one request.
func (p *Poller) Send(messages ...Object) error {
	defer func() { p.sent += len(messages) }()
	return p.post(Object{"sent": p.sent, "messages": messages})
}

// Await returns the next message of one of these types, passing over others.
// If the connection ends first, it returns a *Closed.
func (p *Poller) Await(types ...string) (Message, error) {
	for giveUp := time.Now().Add(wait.Patience); time.Now().Before(giveUp); {
		if i := slices.IndexFunc(p.unread, func(m Message) bool { return slices.Contains(types, m.Type) }); i >= 0 {
			m := p.unread[i]
			p.unread = p.unread[i+1:]
			return m, nil
		}
		if p.closed != nil {
			return Message{}, p.closed
		}
		if err := p.post(Object{"received": p.received, "wait": true}); err != nil {
			return Message{}, err
		}
	}
	return Message{}, fmt.Errorf("gave up waiting for %s", types)
}

func (p *Poller) post(body Object) error {
	answer := struct {
		Session  string
		Messages []Message
		Close    *Closed
	}{Session: p.session, Close: p.closed}
	body["session"] = p.session
	err := p.Via.Call("POST", p.path, body, &answer)
	p.session, p.closed = answer.Session, answer.Close
	p.unread, p.received = append(p.unread, answer.Messages...), p.received+len(answer.Messages)
	return err
}
