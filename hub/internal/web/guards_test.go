package web

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"siam/hub/internal/clock"
	"siam/hub/internal/guest"
	"siam/hub/internal/people"
	"siam/hub/internal/room"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
	"siam/hub/internal/watch"
)

// guarded returns a site on a journal of its own.
func guarded(t testing.TB, config Config) *Server {
	journal, err := store.OpenSQLite(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	config.Log, config.Journal = slog.New(slog.DiscardHandler), journal
	config.People = people.New(people.Config{Journal: journal, Now: time.Now})
	config.Watch = &watch.IDs{}
	config.Watch.SetKeys(watch.NewKey())
	config.Rooms = room.NewRegistry(room.Config{Config: stream.Config{Journal: journal, Clock: clock.New(time.Now), Log: config.Log}})
	t.Cleanup(func() {
		config.Rooms.Close()
		_ = journal.Close()
	})
	return New(config)
}

// requestWith makes a request from 192.0.2.1, with headers as "Name: value".
func requestWith(method, target, body string, headers ...string) *http.Request {
	r := httptest.NewRequest(method, target, strings.NewReader(body))
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Add(name, value)
	}
	return r
}

func answerTo(s *Server, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestOtherSitesCannotActForAGuest(t *testing.T) {
	s := guarded(t, Config{PublicURL: &url.URL{Scheme: "https", Host: "siam.example"}})
	for origin, want := range map[string]int{
		"":                       http.StatusCreated,
		"http://Host.test:8080":  http.StatusCreated,
		"https://siam.example":   http.StatusCreated,
		"http://host.test:9090":  http.StatusForbidden,
		"http://elsewhere.test":  http.StatusForbidden,
		"https://siam.example.x": http.StatusForbidden,
		"null":                   http.StatusForbidden,
	} {
		if w := answerTo(s, requestWith("POST", "http://host.test:8080/api/rooms", "", "Origin: "+origin)); w.Code != want {
			t.Errorf("from %q: %d %s", origin, w.Code, w.Body)
		}
	}
	w := answerTo(s, requestWith("GET", "/ws/abcdefghij", "", "Upgrade: websocket", "Origin: http://elsewhere.test"))
	if w.Code != http.StatusForbidden || !strings.Contains(w.Body.String(), "-public-url") {
		t.Errorf("a socket from elsewhere: %d %s", w.Code, w.Body)
	}
}

func TestEveryPageGivesACookieAndAStrictPolicy(t *testing.T) {
	s := guarded(t, Config{Base: "/siam"})
	for _, target := range []string{"http://host.test/siam/", "https://host.test/siam/rules", "http://host.test/siam/r/abcdefghij"} {
		response := answerTo(s, requestWith("GET", target, "", "Cookie: siam_token=spoilt")).Result()
		cookie := response.Cookies()[0]
		_, wellFormed := guest.FromToken(cookie.Value)
		if !wellFormed || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.MaxAge < 365*24*3600 ||
			cookie.Path != "/siam/" || cookie.Secure != strings.HasPrefix(target, "https") {
			t.Errorf("%s sets %s", target, cookie)
		}
		if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "script-src 'self';") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %q", target, policy)
		}
		again := answerTo(s, requestWith("GET", target, "", "Cookie: siam_token="+cookie.Value))
		if again.Result().Cookies()[0].Value != cookie.Value || strings.Contains(again.Body.String(), cookie.Value) {
			t.Errorf("%s changes the token, or shows it", target)
		}
	}
}

func TestALinkTypedWithASlashAtItsEndStillLeadsThere(t *testing.T) {
	s := guarded(t, Config{Base: "/siam"})
	for path, want := range map[string]string{
		"/siam/r/ABCDEFGHIJ/":   "/siam/r/ABCDEFGHIJ",
		"/siam/learn/?room=x":   "/siam/learn?room=x",
		"/siam/elsewhere.test/": "",
	} {
		if got := answerTo(s, requestWith("GET", path, "")).Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q, want %q", path, got, want)
		}
	}
}

func TestALinkCopiedWithItsFullStopStillLeadsThere(t *testing.T) {
	s := guarded(t, Config{})
	path := answerTo(s, requestWith("POST", "/api/rooms", "")).Header().Get("Location")
	if w := answerTo(s, requestWith("GET", path+").", "")); w.Code != http.StatusOK {
		t.Error(w.Code)
	}
}

// FuzzAPI holds every answer of the API to the protocol's form.
func FuzzAPI(f *testing.F) {
	f.Add(uint8(0), `{"clock":{"initialMs":1000}}`, "Bearer "+guest.NewToken(), "")
	f.Add(uint8(1), `{"position":"...../...../.ooo./...../..... e"}`, "Basic x", "")
	f.Add(uint8(2), ``, "Bearer", "BCDEFGHIJ")
	f.Add(uint8(3), ``, "", "bcdefghij?since=x&with=,")
	s := guarded(f, Config{NoRateLimit: true})
	f.Fuzz(func(t *testing.T, route uint8, body, authorization, tail string) {
		method, path, _ := strings.Cut([]string{"POST /api/rooms", "POST /api/moves", "GET /api/rooms/ID", "GET /ws/ID"}[route%4], " ")
		r := requestWith(method, "/", body, "Authorization: "+authorization, "Upgrade: websocket")
		id, query, _ := strings.Cut(tail, "?")
		r.URL.Path, r.URL.RawQuery = strings.Replace(path, "ID", "a"+url.PathEscape(id), 1), query
		w := answerTo(s, r)
		var answer struct{ Code, Message string }
		if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || w.Code >= 500 || w.Code >= 400 && (answer.Code == "" || answer.Message == "") {
			t.Fatalf("%d %s", w.Code, w.Body)
		}
	})
}
