// Package pushservice is a Web Push service for tests, on loopback. It plays the
// browser too: it decrypts each message as RFC 8291 says, and checks its VAPID
// signature as RFC 8292 says. It shares no code with the library that sends.
package pushservice

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

const patience = time.Minute

// Service is a push service. Its URL is its entry in a server's list of push hosts.
type Service struct {
	URL string
	t   testing.TB
	mux *http.ServeMux
}

// Start starts a service that ends with the test.
func Start(t testing.TB) *Service {
	mux := http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return &Service{URL: server.URL, t: t, mux: mux}
}

// Message is what a browser was sent.
type Message struct {
	Kind, Title, Body, Path, Tag, Lang string

	Payload []byte      `json:"-"`
	Header  http.Header `json:"-"`
	Subject string      `json:"-"` // how the sender says that it can be reached
	At      time.Time   `json:"-"`
}

// Subscription is one browser's. As JSON it is what PushSubscription.toJSON gives.
type Subscription struct {
	Endpoint string `json:"endpoint"`
	Keys     struct {
		P256dh string `json:"p256dh"`
		Auth   string `json:"auth"`
	} `json:"keys"`

	service   *Service
	serverKey string
	key       *ecdh.PrivateKey
	auth      []byte
	messages  chan Message

	mu      sync.Mutex
	answers []http.HandlerFunc
}

// Subscribe makes a subscription that takes messages signed with a server's key.
func (s *Service) Subscribe(serverKey string) *Subscription {
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		s.t.Fatal(err)
	}
	path := "/send/" + rand.Text()
	sub := &Subscription{
		Endpoint: s.URL + path, service: s, serverKey: serverKey, key: key, auth: []byte(rand.Text()[:16]), messages: make(chan Message, 256),
	}
	sub.Keys.P256dh = base64.RawURLEncoding.EncodeToString(key.PublicKey().Bytes())
	sub.Keys.Auth = base64.RawURLEncoding.EncodeToString(sub.auth)
	s.mux.HandleFunc("POST "+path, sub.receive)
	return sub
}

// AnswerNext has a handler answer the next message, in place of 201.
func (s *Subscription) AnswerNext(answer http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers = append(s.answers, answer)
}

func (s *Subscription) receive(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the sender has gone
	}
	message, err := s.open(r.Header, body)
	if err != nil {
		s.service.t.Errorf("the push service refuses a message: %v", err)
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	answer := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) }
	s.mu.Lock()
	if len(s.answers) > 0 {
		answer, s.answers = s.answers[0], s.answers[1:]
	}
	s.mu.Unlock()
	s.messages <- message
	answer(w, r)
}

// Next waits for the next message, whatever the service answered to it.
func (s *Subscription) Next() Message {
	s.service.t.Helper()
	select {
	case message := <-s.messages:
		return message
	case <-time.After(patience):
		s.service.t.Fatal("no push message came")
		return Message{}
	}
}

// Unread is how many messages Next has yet to return.
func (s *Subscription) Unread() int { return len(s.messages) }
