// Package client speaks Siam's public protocol, as an outside program would.
//
// Guest and Conn return errors, so any goroutine may use them. Table and Must
// fail a test instead.
package client

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"siam/e2e/internal/wait"
)

// Object is a JSON object to send.
type Object = map[string]any

// Guest is an identity at a server. With no Token it is an anonymous spectator.
type Guest struct {
	URL    string // the server's, with its base path
	Token  string
	Header http.Header  // added to every request
	HTTP   *http.Client // by default, one that follows no redirects
}

var plain = &http.Client{
	Timeout:       wait.Patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport:     &http.Transport{MaxIdleConnsPerHost: 64},
}

// NewGuest asks a server for a new identity.
func NewGuest(url string) (Guest, error) { return Guest{URL: url}.Renew() }

// Renew returns a new identity that reaches the server as g does.
func (g Guest) Renew() (Guest, error) {
	var made struct{ Token string }
	g.Token = ""
	err := g.Call(http.MethodPost, "/api/guests", nil, &made)
	g.Token = made.Token
	return g, err
}

// At returns the same identity at another address: another node, or a proxy.
func (g Guest) At(url string) Guest {
	g.URL = url
	return g
}

// NewRoom makes a room and returns its id. The settings may be nil.
func (g Guest) NewRoom(settings Object) (string, error) {
	if settings == nil {
		settings = Object{}
	}
	var made struct{ ID string }
	err := g.Call(http.MethodPost, "/api/rooms", settings, &made)
	return made.ID, err
}

// Snapshot reads a room over HTTP.
func (g Guest) Snapshot(room string) (Message, error) {
	var snapshot Message
	err := g.Call(http.MethodGet, "/api/rooms/"+room, nil, &snapshot)
	return snapshot, err
}

// Response is an HTTP answer, read whole. Call returns it as the error when it is no success.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

func (r *Response) Error() string { return fmt.Sprintf("status %d: %.300s", r.Status, r.Body) }

// Call sends a request, and decodes a successful answer into out unless that is nil.
func (g Guest) Call(method, path string, body, out any) error {
	response, err := g.Do(method, path, body)
	switch {
	case err != nil:
		return err
	case response.Status/100 != 2:
		return fmt.Errorf("%s %s: %w", method, path, response)
	case out == nil:
		return nil
	}
	return json.Unmarshal([]byte(response.Body), out)
}

// Do sends a request. A string body goes as it is, and any other as JSON.
func (g Guest) Do(method, path string, body any) (*Response, error) {
	data, err := encode(body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(method, g.URL+path, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	request.Header = g.header()
	if body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := g.http().Do(request)
	if err != nil {
		return nil, err
	}
	return readResponse(response)
}

func readResponse(r *http.Response) (*Response, error) {
	defer func() { _ = r.Body.Close() }()
	body, err := io.ReadAll(r.Body)
	return &Response{Status: r.StatusCode, Header: r.Header, Body: string(body)}, err
}

func (g Guest) http() *http.Client {
	if g.HTTP != nil {
		return g.HTTP
	}
	return plain
}

func (g Guest) header() http.Header {
	header := g.Header.Clone()
	if header == nil {
		header = http.Header{}
	}
	if g.Token != "" {
		header.Set("Authorization", "Bearer "+g.Token)
	}
	return header
}

func encode(v any) ([]byte, error) {
	switch v := v.(type) {
	case nil:
		return nil, nil
	case string:
		return []byte(v), nil
	}
	return json.Marshal(v)
}
