package browser

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// Request is something that a page asked for.
type Request struct {
	URL    string
	Status int  // zero until it is answered
	Bytes  int  // on the wire, headers included
	Cached bool // answered without the network
	Done   bool // finished or failed
}

// watch is what a tab has done, gathered from its events.
type watch struct {
	mu        sync.Mutex
	hosts     map[string]bool // those that the test itself opened
	seen      []string
	tolerated []string
	requests  []*Request
	byID      map[network.RequestID]*Request
	sent      []string
	missed    int       // taps
	pressed   time.Time // when a button was pressed whose tap may still miss
}

func newWatch() *watch {
	return &watch{hosts: map[string]bool{"": true}, byID: map[network.RequestID]*Request{}}
}

// Tolerate keeps faults that contain a text from failing the test.
func (p *Page) Tolerate(text string) {
	p.watch.mu.Lock()
	defer p.watch.mu.Unlock()
	p.watch.tolerated = append(p.watch.tolerated, text)
}

// Requests lists the tab's HTTP requests so far, in order.
func (p *Page) Requests() []Request {
	p.watch.mu.Lock()
	defer p.watch.mu.Unlock()
	requests := make([]Request, len(p.watch.requests))
	for i, r := range p.watch.requests {
		requests[i] = *r
	}
	return requests
}

// Sent lists the WebSocket messages that the tab has sent so far.
func (p *Page) Sent() []string {
	p.watch.mu.Lock()
	defer p.watch.mu.Unlock()
	return slices.Clone(p.watch.sent)
}

// missedTaps waits to hear how a press of a button has ended, unless its page has gone.
func (w *watch) missedTaps() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	for time.Since(w.pressed) < 3*time.Second {
		w.mu.Unlock()
		time.Sleep(time.Millisecond)
		w.mu.Lock()
	}
	return w.missed
}

// hearTap takes what the script aim reports.
func (w *watch) hearTap(report string) {
	switch {
	case strings.Contains(report, pressedButton):
		w.pressed = time.Now()
	case strings.Contains(report, releasedButton):
		w.pressed = time.Time{}
	case strings.Contains(report, missedTap):
		w.pressed = time.Time{}
		w.missed++
	}
}

func (w *watch) visit(address string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hosts[hostOf(address)] = true
}

func (w *watch) faults() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(w.seen), func(fault string) bool {
		return slices.ContainsFunc(w.tolerated, func(text string) bool { return strings.Contains(fault, text) })
	})
}

func (w *watch) see(event any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		w.fault("%s %s", e.ExceptionDetails.Text, describe(e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		switch e.Type {
		case "error":
			w.fault("console.error: %s", describe(e.Args...))
		case "debug":
			w.hearTap(describe(e.Args...))
		}
	case *log.EventEntryAdded:
		// A failed request is no fault in itself: tests cut networks and ask for what is not there.
		if e.Entry.Level == "error" && e.Entry.Source != "network" {
			w.fault("%s", e.Entry.Text)
		}
	case *network.EventWebSocketCreated:
		w.checkHost(e.URL)
	case *network.EventWebSocketFrameSent:
		w.sent = append(w.sent, string(e.Response.PayloadData))
	case *network.EventRequestWillBeSent:
		w.checkHost(e.Request.URL)
		if hostOf(e.Request.URL) != "" {
			if redirected := w.byID[e.RequestID]; redirected != nil && e.RedirectResponse != nil {
				redirected.Status, redirected.Done = int(e.RedirectResponse.Status), true
			}
			w.byID[e.RequestID] = &Request{URL: e.Request.URL}
			w.requests = append(w.requests, w.byID[e.RequestID])
		}
	case *network.EventRequestServedFromCache:
		w.request(e.RequestID).Cached = true
	case *network.EventResponseReceived:
		r := w.request(e.RequestID)
		r.Status, r.Cached = int(e.Response.Status), r.Cached || e.Response.FromDiskCache
		if r.Status == 404 && slices.Contains([]network.ResourceType{"Script", "Stylesheet", "Image", "Manifest", "Font", "Media"}, e.Type) {
			w.fault("%s is missing", r.URL)
		}
	case *network.EventLoadingFinished:
		r := w.request(e.RequestID)
		r.Bytes, r.Done = int(e.EncodedDataLength), true
	case *network.EventLoadingFailed:
		w.request(e.RequestID).Done = true
	}
}

// request returns a stand-in for what is not recorded, such as a data: URL.
func (w *watch) request(id network.RequestID) *Request {
	if r := w.byID[id]; r != nil {
		return r
	}
	return &Request{}
}

func (w *watch) fault(format string, args ...any) {
	w.seen = append(w.seen, fmt.Sprintf(format, args...))
}

func (w *watch) checkHost(address string) {
	if !w.hosts[hostOf(address)] {
		w.fault("a request to another host: %s", address)
	}
}

// hostOf is empty for data: and blob: URLs, which never leave the browser.
func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return u.Host
}

func describe(values ...*runtime.RemoteObject) string {
	var words []string
	for _, v := range values {
		if v != nil {
			words = append(words, v.Description+string(v.Value))
		}
	}
	return strings.Join(words, " ")
}
