package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"siam/game/cli/command"
	"siam/hub"
	"siam/hub/internal/https"
)

// domain is the settings of a server that has a certificate of its own.
type domain struct {
	name      string
	plainAddr string
	authority string
	email     string

	plain net.Listener
}

// domainFlags adds the flags that say whether a server speaks https, and where it speaks plain HTTP then.
func domainFlags(flags *flag.FlagSet, d *domain) {
	flags.Func("domain", "serve https for this `name`, such as play.example.org, with a certificate from Let's Encrypt, whose terms you accept", d.readName)
	flags.StringVar(&d.plainAddr, "http-addr", ":80", "with -domain, where plain HTTP is redirected, as `host:port`; -addr then defaults to :443")
}

func authorityFlags(flags *flag.FlagSet, d *domain) {
	flags.StringVar(&d.authority, "acme-directory", https.LetsEncrypt, "with -domain, the `URL` of the certificate authority")
	flags.StringVar(&d.email, "acme-email", "", "with -domain, an `address` at which the authority may write to you")
}

// readName also takes a name as an address bar shows it.
func (d *domain) readName(text string) error {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "https://"), "http://")
	name, err := idna.Lookup.ToASCII(strings.TrimRight(name, "./"))
	if _, notAddr := netip.ParseAddr(name); err != nil || notAddr == nil || !strings.Contains(strings.Trim(name, "."), ".") {
		return errors.New("give a name that is in the public DNS, such as play.example.org, with no port or path")
	}
	d.name = name
	return nil
}

// listenOnDomain opens both ports, and returns the one for https.
func (s *settings) listenOnDomain(flags *flag.FlagSet) (net.Listener, error) {
	d := &s.domain
	s.hub.PublicURL = cmp.Or(s.hub.PublicURL, "https://"+d.name)
	if public, err := url.Parse(s.hub.PublicURL); err != nil || public.Scheme != "https" || public.Hostname() != d.name {
		return nil, command.Wrongf("with -domain, -public-url must start with https://%s, or be left out", d.name)
	}
	if !isGiven(flags, "addr") {
		s.addr = ":443"
	}
	secure, err := listen(s.addr, "-addr")
	if err != nil {
		return nil, err
	}
	if d.plain, err = listen(d.plainAddr, "-http-addr"); err != nil {
		return nil, errors.Join(err, secure.Close())
	}
	if s.hub.Database != "" {
		s.hub.PeerAddr = cmp.Or(s.hub.PeerAddr, d.plain.Addr().String())
	}
	return secure, nil
}

// serve starts the servers of both ports.
func (d *domain) serve(ctx context.Context, h *hub.Hub, secure net.Listener, log *slog.Logger, servers *servers) error {
	settings, plain, err := h.HTTPS(ctx, d.authority, d.email)
	if err != nil {
		return err
	}
	server := newServer(h, log)
	// Every scanner on the internet fails a handshake, and each line would hold its address.
	server.TLSConfig, server.ErrorLog = settings, slog.NewLogLogger(withoutHandshakes{log.Handler()}, slog.LevelWarn)
	servers.start(server, func() error { return server.ServeTLS(secure, "", "") })
	servers.serve(newServer(plain, log), d.plain)
	return nil
}

type withoutHandshakes struct{ slog.Handler }

func (h withoutHandshakes) Handle(ctx context.Context, record slog.Record) error {
	if strings.Contains(record.Message, "TLS handshake error") || strings.HasPrefix(record.Message, "http2: ") {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

// terms tells the operator what they agree to.
func (d *domain) terms() string {
	if d.authority == https.LetsEncrypt {
		return "The certificate comes from Let's Encrypt. By using -domain you accept its Subscriber Agreement: https://letsencrypt.org/repository/"
	}
	return fmt.Sprintf("The certificate comes from %s. By using -domain you accept that authority's terms, which the log names when it first does so.", d.authority)
}
