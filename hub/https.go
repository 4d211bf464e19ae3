package hub

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net/http"

	"siam/hub/internal/https"
)

// HTTPS gets a certificate for the host of Config.PublicURL, keeps it in the
// database, and renews it until ctx ends. It asks the ACME directory at the URL
// authority, or Let's Encrypt if that is empty, and accepts its terms. The email
// address may be empty. Progress and failures go to the log.
//
// Serve the Hub on port 443 with the TLS settings, and the handler on port 80. The
// handler leads visitors to https, and serves health checks and the Hub's peers.
func (h *Hub) HTTPS(ctx context.Context, authority, email string) (*tls.Config, http.Handler, error) {
	public, _, err := h.config.site()
	if err != nil || public == nil || public.Scheme != "https" {
		return nil, nil, errors.New("a certificate needs a public URL that starts with https://")
	}
	certificates := https.New(https.Config{
		Domain: public.Hostname(), Authority: cmp.Or(authority, https.LetsEncrypt), Email: email, Journal: h.journal, Log: h.config.Log,
	})
	plain := certificates.Challenges(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" || r.URL.Path == "/readyz" || h.isFromPeer(r) {
			h.ServeHTTP(w, r)
		} else {
			http.Redirect(w, r, "https://"+public.Host+r.URL.RequestURI(), http.StatusPermanentRedirect)
		}
	}))
	go certificates.Keep(ctx)
	return certificates.TLS(), plain, nil
}

func (h *Hub) isFromPeer(r *http.Request) (forwarded bool) {
	if h.node != nil {
		_, forwarded = h.node.Forwarded(r)
	}
	return forwarded
}
