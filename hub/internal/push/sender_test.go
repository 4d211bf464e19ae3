package push

import (
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"siam/e2e/pushservice"
	"siam/hub/internal/guest"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/store"
)

// office is a Sender that may post to two services. Ada has two browsers, "ada" and "phone".
type office struct {
	*testing.T
	*Sender
	journal  *store.Journal
	services [2]*pushservice.Service
}

func openOffice(t *testing.T) *office {
	t.Parallel()
	o := &office{T: t, services: [2]*pushservice.Service{pushservice.Start(t), pushservice.Start(t)}}
	var err error
	o.journal, err = store.OpenSQLite(t.Context(), t.TempDir())
	o.is(err, nil)
	o.start(o.services[0].URL, o.services[1].URL)
	t.Cleanup(func() {
		o.Close()
		o.is(o.journal.Close(), nil)
	})
	return o
}

func (o *office) start(entries ...string) {
	hosts, err := ReadHosts(entries)
	o.is(err, nil)
	o.Sender = New(Config{Journal: o.journal, Hosts: hosts, Log: slog.New(slog.DiscardHandler), Browsers: func(id guest.ID) []string {
		if id == "ada" {
			return []string{"ada", "phone"}
		}
		return []string{string(id)}
	}})
}

func (o *office) is(got, want any) {
	o.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		o.Fatalf("got %v, want %v", got, want)
	}
}

func stored(s *pushservice.Subscription, who, lang string) store.Subscription {
	return store.Subscription{Endpoint: s.Endpoint, Key: s.Keys.P256dh, Auth: s.Keys.Auth, Guest: who, Lang: lang, Site: "siam.example"}
}

func (o *office) subscribe(service int, who, lang string) *pushservice.Subscription {
	key, err := o.PublicKey(o.Context())
	o.is(err, nil)
	s := o.services[service].Subscribe(key)
	o.is(o.Subscribe(o.Context(), stored(s, who, lang)), nil)
	return s
}

func (o *office) turn(who guest.ID, room string) {
	o.Send(notice.Notice{To: who, Kind: notice.Turn, Place: room, Opponent: "Bo"})
}

// settle waits until nothing is queued, given that the last notice has been seen to arrive.
func (o *office) settle() {
	for _, q := range o.queues {
		for waiting := 1; waiting > 0; time.Sleep(time.Millisecond) {
			q.mu.Lock()
			waiting = len(q.waiting)
			q.mu.Unlock()
		}
	}
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(code)
	}
}

func TestEachBrowserOfAPersonIsToldInItsLanguage(t *testing.T) {
	o := openOffice(t)
	laptop, phone, stranger := o.subscribe(0, "ada", "en"), o.subscribe(1, "phone", "fr"), o.subscribe(0, "cy", "en")
	o.Send(notice.Notice{To: "ada", Kind: notice.Short, Place: "room", Deadline: time.Now().Add(12 * time.Hour)})
	got := laptop.Next()
	o.is(got.Title+": "+got.Body, "Your time is short: You have about 12 hours left to move in your game of Siam.")
	o.is([]string{got.Path, got.Subject, got.Header.Get("Urgency")}, "[r/room https://siam.example high]")
	ttl, _ := strconv.Atoi(got.Header.Get("TTL"))
	o.is(ttl > 11*3600 && ttl <= 12*3600, true)
	o.is(phone.Next().Title, "Le temps presse")

	name := strings.Repeat(`<"😀`, 13)
	o.Send(notice.Notice{To: "cy", Kind: notice.Called, Place: "party", Opponent: name})
	got = stranger.Next()
	o.is(got.Path+" "+got.Body, "p/party You play \u2068"+name+"\u2069. Come to the table.")
}

func TestOnly404And410DropASubscriptionAndNoRedirectIsFollowed(t *testing.T) {
	o := openOffice(t)
	elsewhere := o.subscribe(1, "cy", "en")
	for code, kept := range map[int]int{404: 0, 410: 0, 400: 1, 403: 1, 307: 1} {
		who := strconv.Itoa(code)
		s := o.subscribe(0, who, "en")
		s.AnswerNext(status(code, "Location", elsewhere.Endpoint))
		o.turn(guest.ID(who), "room")
		s.Next()
		o.settle()
		left, err := o.journal.Subscriptions(t.Context(), []string{who})
		o.is([]any{code, len(left), err, s.Unread(), elsewhere.Unread()}, []any{code, kept, nil, 0, 0})
	}
}

func TestA429HoldsItsEndpointForAsLongAsItAsks(t *testing.T) {
	o := openOffice(t)
	s := o.subscribe(0, "bo", "en")
	s.AnswerNext(status(http.StatusTooManyRequests, "Retry-After", "2"))
	o.turn("bo", "first")
	refused := s.Next()
	o.turn("bo", "second")
	again := s.Next()
	o.is([]any{again.Tag, again.At.Sub(refused.At) >= 2*time.Second, s.Next().Tag}, "[first true second]")
}

func TestAStuckServiceHoldsUpNoOtherAndAWithdrawnSubscriptionGetsNoMore(t *testing.T) {
	o := openOffice(t)
	release := make(chan struct{})
	var stuck []*pushservice.Subscription
	for i := range maxPosts {
		s := o.subscribe(0, strconv.Itoa(i), "en")
		s.AnswerNext(func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-release:
			case <-r.Context().Done():
			}
		})
		o.turn(guest.ID(strconv.Itoa(i)), "room")
		s.Next()
		stuck = append(stuck, s)
	}
	other := o.subscribe(1, "bo", "en")
	o.turn("0", "later")
	o.turn("1", "later")
	o.turn("bo", "room")
	other.Next()
	o.is(o.Unsubscribe(t.Context(), "0", stuck[0].Endpoint), nil)
	close(release)
	o.is(stuck[1].Next().Tag, "later")
	o.settle()
	o.is(stuck[0].Unread(), 0)
}

func TestAHostThatLeavesTheListGetsNothingAndTheKeysLast(t *testing.T) {
	o := openOffice(t)
	dropped, kept := o.subscribe(0, "ada", "en"), o.subscribe(1, "phone", "en")
	o.Close()
	o.start(o.services[1].URL)
	o.turn("ada", "room")
	kept.Next()
	o.Close()
	o.is(dropped.Unread(), 0)
}

func TestABadSubscriptionIsRefusedWithItsCause(t *testing.T) {
	o := openOffice(t)
	good := stored(o.services[0].Subscribe(""), "ada", "en")
	for want, spoil := range map[string]func(*store.Subscription){
		"not among those": func(s *store.Subscription) { s.Endpoint = "https://push.invalid/x" },
		"at most 2048":    func(s *store.Subscription) { s.Endpoint += strings.Repeat("x", maxEndpoint) },
		"keys.p256dh":     func(s *store.Subscription) { s.Key = "B" + strings.Repeat("A", 86) },
		"keys.auth":       func(s *store.Subscription) { s.Auth = "short" },
	} {
		s := good
		spoil(&s)
		if err := o.Subscribe(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, which should speak of %q", err, want)
		}
	}
}

func TestAQueueIsBoundedAndKeepsTheNewestOfAGame(t *testing.T) {
	o, q := &office{T: t}, newQueue()
	add := func(endpoint, place int, kind notice.Kind) {
		q.add(message{Notice: notice.Notice{Place: strconv.Itoa(place), Kind: kind}, to: store.Subscription{Endpoint: strconv.Itoa(endpoint)}})
	}
	for i := range maxEndpoints + 9 {
		add(i, 0, notice.Turn)
		add(0, i, notice.Turn)
	}
	add(1, 0, notice.Short)
	o.is([]any{len(q.waiting), len(q.waiting["0"]), len(q.waiting["1"]), q.waiting["1"][0].Kind}, []any{maxEndpoints, maxWaiting, 1, notice.Short})
}

func TestRetryAfterIsSecondsOrADate(t *testing.T) {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "Tue, 01 Jan 2030 01:00:00 GMT": time.Hour, "0": time.Second,
		"": firstPause, "-3": firstPause, "99999999999999999999": noticeLife,
	} {
		if got := pauseAsked(header, now, firstPause); got != want {
			t.Errorf("%q gives %v, want %v", header, got, want)
		}
	}
}
