//go:build all && linux

package webkit_test

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

// reporter runs first in every page, and posts its faults. WebKit's driver gives no console.
const (
	reporterPath = "/reporter.js"
	reporter     = `for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
		addEventListener(type, e => navigator.sendBeacon("` + reporterPath + `",
			[location.pathname, type, e.message, e.filename, e.reason, e.violatedDirective].join(" ")));
	}`
)

// proxy lets a WebKit, which takes no rules for host names, reach one server as browser.Host.
// It leads nowhere else, and it collects the faults of the pages that pass.
type proxy struct {
	address string
	mu      sync.Mutex
	faults  []string
}

func startProxy(t *testing.T, server string) *proxy {
	t.Helper()
	p, target := &proxy{}, client.Must(url.Parse(server))(t)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ModifyResponse = addReporter
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Host != net.JoinHostPort(browser.Host, target.Port()):
			p.report("a request to another host: " + r.Host)
			w.WriteHeader(http.StatusForbidden)
		case r.Method == http.MethodConnect:
			tunnel(w, target.Host)
		case r.URL.Path != reporterPath:
			r.Header.Del("Accept-Encoding")
			forward.ServeHTTP(w, r)
		case r.Method == http.MethodPost:
			fault, _ := io.ReadAll(r.Body)
			p.report(string(fault))
		default:
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, reporter)
		}
	}))
	t.Cleanup(listener.Close)
	p.address = listener.Listener.Addr().String()
	return p
}

func addReporter(response *http.Response) error {
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	original := response.Body
	defer func() { _ = original.Close() }()
	page, err := io.ReadAll(original)
	page = bytes.Replace(page, []byte("<head>"), []byte(`<head><script src="`+reporterPath+`"></script>`), 1)
	response.Body = io.NopCloser(bytes.NewReader(page))
	response.Header.Del("Content-Length")
	return err
}

func (p *proxy) report(fault string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults = append(p.faults, fault)
}

// takeFaults returns the faults since it was last called.
func (p *proxy) takeFaults() (faults []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	faults, p.faults = p.faults, nil
	return faults
}

// tunnel carries a WebSocket.
func tunnel(w http.ResponseWriter, address string) {
	far, err := net.Dial("tcp", address)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = far.Close() }()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = near.Close() }()
	_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
	go func() {
		_, _ = io.Copy(far, buffered)
		_ = far.Close()
	}()
	_, _ = io.Copy(near, far)
}
