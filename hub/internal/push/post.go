package push

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"siam/hub/internal/metrics"
	"siam/hub/internal/store"
)

const (
	postTimeout = 15 * time.Second
	maxTries    = 5
	// firstPause follows a failure that names no time to come back. It grows fourfold with each try.
	firstPause = 5 * time.Second
	// recordSize has room for the longest name. Every message is padded to it.
	recordSize = 2048
)

func newClient() *http.Client {
	return &http.Client{
		Timeout:       postTimeout,
		Transport:     &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// serve posts an endpoint's messages one at a time, until it has none.
func (s *Sender) serve(ctx context.Context, service service, endpoint string) {
	q := s.queues[service]
	for m, found := q.next(endpoint); found; m, found = q.next(endpoint) {
		select {
		case q.posts <- struct{}{}:
		case <-ctx.Done():
			return
		}
		pause := s.deliver(ctx, service, m)
		<-q.posts
		if pause == 0 {
			continue
		}
		if m.tries++; m.tries < maxTries {
			q.putBack(m)
		}
		select {
		case <-time.After(pause):
		case <-s.closing:
			return
		}
	}
}

// deliver makes one try. It returns how long to leave the endpoint alone before
// another, or zero if there is to be none.
func (s *Sender) deliver(ctx context.Context, service service, m message) time.Duration {
	if !time.Now().Before(m.expires) {
		metrics.Pushed("expired")
		return 0
	}
	backOff := firstPause << (2 * m.tries)
	answer, err := s.post(ctx, m)
	switch {
	case errors.Is(err, errWithdrawn):
		return 0
	case err != nil:
		s.failed(ctx, service.host, err)
		return backOff
	case answer.status/100 == 2:
		metrics.Pushed("sent")
		return 0
	case answer.status == http.StatusNotFound || answer.status == http.StatusGone:
		metrics.Pushed("gone")
		if err := s.config.Journal.Unsubscribe(ctx, m.to.Guest, m.to.Endpoint); err != nil {
			s.failed(ctx, service.host, err)
		}
		return 0
	}
	s.failed(ctx, service.host, fmt.Errorf("it answered with status %d", answer.status))
	if answer.status != http.StatusTooManyRequests && answer.status/100 != 5 {
		return 0
	}
	return pauseAsked(answer.retryAfter, time.Now(), backOff)
}

// answer is what a push service said.
type answer struct {
	status     int
	retryAfter string
}

var errWithdrawn = errors.New("the subscription is withdrawn")

// post reads the subscription again, since it may have ended while the message waited.
func (s *Sender) post(ctx context.Context, m message) (answer, error) {
	current, err := s.config.Journal.Subscriptions(ctx, s.config.Browsers(m.To))
	if err != nil {
		return answer{}, err
	}
	i := slices.IndexFunc(current, func(to store.Subscription) bool { return to.Endpoint == m.to.Endpoint })
	if i < 0 {
		return answer{}, errWithdrawn
	}
	m.to = current[i]
	keys, err := s.keys(ctx)
	if err != nil {
		return answer{}, err
	}
	now := time.Now()
	to := &webpush.Subscription{Endpoint: m.to.Endpoint, Keys: webpush.Keys{Auth: m.to.Auth, P256dh: m.to.Key}}
	response, err := webpush.SendNotificationWithContext(ctx, m.payload(now), to, &webpush.Options{
		HTTPClient: s.client, RecordSize: recordSize, TTL: int(m.expires.Sub(now).Seconds()), Urgency: m.urgency(),
		Subscriber: "https://" + m.to.Site, VAPIDPublicKey: keys.Public, VAPIDPrivateKey: keys.Private,
	})
	if named, ok := errors.AsType[*url.Error](err); ok {
		return answer{}, named.Err // without the endpoint
	} else if err != nil {
		return answer{}, err
	}
	// Reading a short answer to its end lets the connection be used again.
	_, _ = io.CopyN(io.Discard, response.Body, 4096)
	_ = response.Body.Close()
	return answer{response.StatusCode, response.Header.Get("Retry-After")}, nil
}

// pauseAsked reads a Retry-After header, which holds seconds or a date.
func pauseAsked(header string, now time.Time, otherwise time.Duration) time.Duration {
	pause := otherwise
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		pause = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(header); err == nil {
		pause = at.Sub(now)
	}
	return min(max(pause, time.Second), noticeLife)
}
