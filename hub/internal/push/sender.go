// Package push sends notices by Web Push to the browsers that asked for them.
// It posts only to the push services in Hosts, and whoever hands it a notice
// never waits.
package push

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"siam/hub/internal/guest"
	"siam/hub/internal/metrics"
	"siam/hub/internal/push/notice"
	"siam/hub/internal/store"
)

const (
	// maxNotices wait for their subscriptions to be looked up.
	maxNotices = 4096
	// closeWait is how long a server that stops goes on sending.
	closeWait = 2 * time.Second
)

// Config is what a Sender depends on.
type Config struct {
	Journal *store.Journal
	Hosts   Hosts
	// Browsers lists the browsers that hear of a guest's games.
	Browsers func(guest.ID) []string
	Log      *slog.Logger
}

// Sender is safe for concurrent use.
type Sender struct {
	config  Config
	client  *http.Client
	notices chan notice.Notice
	queues  map[service]*queue
	logs    *rate.Limiter

	closing chan struct{} // closed when nothing is to be tried again
	abort   context.CancelFunc
	work    sync.WaitGroup
}

// New returns a Sender that is at work. Close ends it.
func New(config Config) *Sender {
	ctx, abort := context.WithCancel(context.Background())
	s := &Sender{
		config: config, client: newClient(), notices: make(chan notice.Notice, maxNotices), queues: map[service]*queue{},
		logs: rate.NewLimiter(rate.Every(time.Minute), 5), closing: make(chan struct{}), abort: abort,
	}
	for _, service := range config.Hosts {
		s.queues[service] = newQueue()
	}
	s.work.Go(func() { s.run(ctx) })
	return s
}

// Enabled reports whether the operator allows any push service.
func (s *Sender) Enabled() bool { return len(s.config.Hosts) > 0 }

// Send queues a notice, or drops it if the queue is full.
func (s *Sender) Send(n notice.Notice) {
	if !s.Enabled() {
		return
	}
	select {
	case s.notices <- n:
	default:
		metrics.Pushed("overflow")
	}
}

// Close gives what is queued a moment to leave, and drops the rest.
func (s *Sender) Close() {
	select {
	case <-s.closing:
	default:
		close(s.closing)
	}
	timer := time.AfterFunc(closeWait, s.abort)
	s.work.Wait()
	timer.Stop()
	s.abort()
	s.client.CloseIdleConnections()
}

// run is one goroutine, so that a game's notices keep their order.
func (s *Sender) run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case n := <-s.notices:
			s.address(ctx, n)
		case <-s.closing:
			if len(s.notices) == 0 {
				return
			}
		}
	}
}

// address queues a notice for each subscription of its person.
func (s *Sender) address(ctx context.Context, n notice.Notice) {
	subscriptions, err := s.config.Journal.Subscriptions(ctx, s.config.Browsers(n.To))
	if err != nil {
		s.failed(ctx, "", err)
	}
	for _, to := range subscriptions {
		service, allowed := s.config.Hosts.serviceOf(to.Endpoint)
		if !allowed {
			metrics.Pushed("unlisted")
			continue
		}
		q := s.queues[service]
		if first := q.add(newMessage(n, to, time.Now())); first {
			s.work.Go(func() { s.serve(ctx, service, to.Endpoint) })
		}
	}
}

// failed never logs an endpoint, which is a secret.
func (s *Sender) failed(ctx context.Context, host string, err error) {
	metrics.Pushed("failed")
	if ctx.Err() == nil && s.logs.Allow() {
		s.config.Log.Warn("cannot send a notification", "service", host, "error", err)
	}
}
