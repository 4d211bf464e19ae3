// Package metrics owns the server's Prometheus instruments.
// Other packages report through plain functions, which never block.
package metrics

import (
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// The registry is Siam's own, so a program that embeds a hub keeps the default one to itself.
var (
	registry = newRegistry()
	factory  = promauto.With(registry)

	// From a quarter of a millisecond to four seconds.
	latencyBuckets = prometheus.ExponentialBuckets(0.00025, 2, 15)

	rooms       = newCount("siam_rooms", "Rooms in memory.")
	connections = newCount("siam_connections", "Open WebSockets.")
	moves       = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "siam_move_seconds", Help: "Time to check, store and queue a move.", Buckets: latencyBuckets})
	commits = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "siam_commit_seconds", Help: "Time that a journal transaction takes.", Buckets: latencyBuckets})
	batches = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "siam_commit_batch", Help: "Appends that share one transaction.", Buckets: prometheus.ExponentialBuckets(1, 2, 11)})
	drops = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "siam_drops_total", Help: "Connections that the server dropped, by reason."}, []string{"reason"})
	refusals = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "siam_refusals_total", Help: "Requests and messages refused, by error code."}, []string{"code"})
	pushes = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "siam_pushes_total", Help: "Web Push messages, by outcome."}, []string{"outcome"})
)

func newRegistry() *prometheus.Registry {
	r := prometheus.NewRegistry()
	r.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return r
}

// newCount returns a gauge that can be read back.
func newCount(name, help string) *atomic.Int64 {
	count := new(atomic.Int64)
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(count.Load()) })
	return count
}

// Held returns how many rooms and connections this process holds.
func Held() (roomCount, connectionCount int64) { return rooms.Load(), connections.Load() }

// RoomsInMemory counts rooms into memory (1) and out of it (-1).
func RoomsInMemory(delta int) { rooms.Add(int64(delta)) }

// Connections counts WebSockets as they open (1) and close (-1).
func Connections(delta int) { connections.Add(int64(delta)) }

// MoveTook records the time from a room taking up a move to its broadcast being queued.
func MoveTook(d time.Duration) { moves.Observe(d.Seconds()) }

// CommitTook records one journal transaction, which held batch appends.
func CommitTook(d time.Duration, batch int) {
	commits.Observe(d.Seconds())
	batches.Observe(float64(batch))
}

// Dropped counts a connection that the server gave up on.
// Each reason is a time series, so it must be a constant, never a client's text.
func Dropped(reason string) { drops.WithLabelValues(reason).Inc() }

// Refused counts a refusal by its protocol error code.
func Refused(code string) { refusals.WithLabelValues(code).Inc() }

// Pushed counts a Web Push message by its outcome, which must be a constant.
func Pushed(outcome string) { pushes.WithLabelValues(outcome).Inc() }
