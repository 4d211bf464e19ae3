package cluster

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"
)

// answerLimit bounds the wait for a peer that beats but does not answer.
const answerLimit = 15 * time.Second

var (
	errMisdirected = errors.New("it says that the stream is not there")
	// errUpgraded takes an answer away from the proxy, which would hold large
	// buffers for the socket's life and end it with no close frame.
	errUpgraded = errors.New("the answer is a socket")
)

// newTransport ignores the environment's proxy settings, which are not meant
// for what nodes say to each other.
func newTransport() *http.Transport {
	return &http.Transport{
		DialContext:           (&net.Dialer{Timeout: 2 * time.Second}).DialContext,
		ResponseHeaderTimeout: answerLimit,
		MaxIdleConnsPerHost:   64,
		IdleConnTimeout:       30 * time.Second,
		DisableCompression:    true,
		ReadBufferSize:        tunnelBuffer,
		WriteBufferSize:       tunnelBuffer,
	}
}

// forward has the node at address answer a request, unless its life ends
// first. After an error, nothing has been written to w.
func (n *Node) forward(life context.Context, w http.ResponseWriter, r *http.Request, body []byte, address string, client Client) error {
	// RequestURI is as the client sent it, base path and all.
	target, err := url.ParseRequestURI(r.RequestURI)
	if err != nil {
		return err
	}
	node, err := url.Parse(address)
	if err != nil {
		return err
	}
	target.Scheme, target.Host = node.Scheme, node.Host
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(life, cancel)()

	var upgrade http.Response
	var owner io.ReadWriteCloser
	proxy := httputil.ReverseProxy{
		Transport: n.transport,
		ErrorLog:  slog.NewLogLogger(n.log.Handler(), slog.LevelDebug),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL = target
			p.Out.Header.Set(peerHeader, n.sign(p.Out.Method, target.RequestURI(), client))
			if len(body) > 0 {
				p.Out.Body = io.NopCloser(bytes.NewReader(body))
			}
			p.Out.ContentLength, p.Out.TransferEncoding = int64(len(body)), nil
		},
		ModifyResponse: func(answer *http.Response) error {
			if answer.StatusCode == http.StatusMisdirectedRequest {
				return errMisdirected
			}
			if socket, ok := answer.Body.(io.ReadWriteCloser); ok && answer.StatusCode == http.StatusSwitchingProtocols {
				owner, answer.Body = socket, http.NoBody
				upgrade = *answer
				return errUpgraded
			}
			// The owner has set every header that this node would.
			clear(w.Header())
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, cause error) { err = cause },
	}
	out := r.WithContext(ctx)
	out.ContentLength = int64(len(body))
	proxy.ServeHTTP(w, out)
	if owner != nil {
		return n.openTunnel(life, w, &upgrade, owner)
	}
	return err
}

// canRepeat reports whether a request that failed may be sent again: it changes
// nothing, or it surely did not reach the stream.
func canRepeat(r *http.Request, err error) bool {
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return true
	}
	return errors.Is(err, errMisdirected) || r.Method == http.MethodGet || r.Method == http.MethodHead
}
