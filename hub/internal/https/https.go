// Package https gets a site's certificate from an ACME authority, keeps it in the
// journal and renews it. When that fails, it says what the operator should look at.
package https

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"

	"siam/hub/internal/store"
)

// LetsEncrypt is the usual authority's directory.
const LetsEncrypt = acme.LetsEncryptURL

// Let's Encrypt allows five failed checks an hour, and each try makes two.
const (
	firstRetry = 5 * time.Minute
	lookEvery  = 30 * time.Minute
)

var errNoCertificate = errors.New("the server has no certificate yet")

// Config says whose certificate to get, and from whom.
type Config struct {
	Domain    string // in ASCII
	Authority string // the URL of an ACME directory
	Email     string // may be empty
	Journal   *store.Journal
	Log       *slog.Logger

	// Client reaches the authority, and Lookup resolves the domain. Nil means the system's.
	Client *http.Client
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
}

// Certificates holds one domain's certificate. It is safe for concurrent use.
type Certificates struct {
	config  Config
	manager *autocert.Manager
	// tried is closed once Keep has had its first outcome.
	tried chan struct{}
	held  atomic.Bool
}

// New returns a domain's certificates. Nothing is asked for until Keep.
func New(config Config) *Certificates {
	if config.Lookup == nil {
		config.Lookup = net.DefaultResolver.LookupNetIP
	}
	return &Certificates{config: config, tried: make(chan struct{}), manager: &autocert.Manager{
		Prompt: func(terms string) bool {
			config.Log.Info("accepting the certificate authority's terms", "terms", terms)
			return true
		},
		Cache:      cache{config.Journal.Items("certificate " + config.Authority)},
		HostPolicy: onlyHost(config.Domain),
		Email:      config.Email,
		Client:     &acme.Client{DirectoryURL: config.Authority, HTTPClient: config.Client, UserAgent: "siam"},
	}}
}

// onlyHost admits a domain with or without a port, as a request's Host may have.
func onlyHost(domain string) autocert.HostPolicy {
	policy := autocert.HostWhitelist(domain)
	return func(ctx context.Context, host string) error {
		if name, _, err := net.SplitHostPort(host); err == nil {
			host = name
		}
		return policy(ctx, host)
	}
}

// TLS returns the settings of the listener for https.
func (c *Certificates) TLS() *tls.Config {
	config := c.manager.TLSConfig()
	config.GetCertificate = c.forHello
	return config
}

// forHello leaves it to Keep to ask for a certificate. If each visitor could, a
// wrong name would soon use up the tries that the authority allows.
func (c *Certificates) forHello(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	if slices.Equal(hello.SupportedProtos, []string{acme.ALPNProto}) {
		return c.manager.GetCertificate(hello)
	}
	select {
	case <-c.tried:
	case <-hello.Context().Done():
	}
	if !c.held.Load() {
		return nil, errNoCertificate
	}
	return c.certificate(hello.ServerName)
}

// certificate returns the ECDSA certificate, which every browser takes.
func (c *Certificates) certificate(name string) (*tls.Certificate, error) {
	return c.manager.GetCertificate(&tls.ClientHelloInfo{
		ServerName: name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256},
	})
}

// Challenges answers the authority's checks over plain HTTP, and passes other requests on.
func (c *Certificates) Challenges(others http.Handler) http.Handler {
	return c.manager.HTTPHandler(others)
}

// Keep gets the certificate and watches over its renewal until ctx ends. Both listeners are open.
func (c *Certificates) Keep(ctx context.Context) {
	c.look(ctx)
	close(c.tried)
	for pause := firstRetry; ; pause = lookEvery {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			c.look(ctx)
		}
	}
}

func (c *Certificates) look(ctx context.Context) {
	log := c.config.Log.With("domain", c.config.Domain)
	certificate, err := c.await(ctx)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		log.Error("cannot get a certificate, and will try again", "cause", c.diagnose(ctx, err))
	case !c.held.Swap(true):
		log.Info("https is ready", "expires", certificate.Leaf.NotAfter)
	case overdue(certificate, time.Now()):
		// The library renews in the background, and keeps its failures to itself.
		log.Error("the certificate has not been renewed", "expires", certificate.Leaf.NotAfter, "cause", c.pointer(ctx))
	}
}

// await stops waiting when ctx ends, which the library cannot be told.
func (c *Certificates) await(ctx context.Context) (*tls.Certificate, error) {
	var certificate *tls.Certificate
	done := make(chan error, 1)
	go func() {
		var err error
		certificate, err = c.certificate(c.config.Domain)
		done <- err
	}()
	select {
	case err := <-done:
		return certificate, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// overdue is true well after renewal should have happened: with a third of the life left, or 30 days.
func overdue(certificate *tls.Certificate, now time.Time) bool {
	leaf := certificate.Leaf
	return leaf.NotAfter.Sub(now) < min(leaf.NotAfter.Sub(leaf.NotBefore)/4, 20*24*time.Hour)
}
