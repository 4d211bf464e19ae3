//go:build all && linux

package hosting

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
	"siam/e2e/pebble"
)

const domain = "play.siam.test"

// online is a server with a domain, and a visitor to whom that name leads there.
type online struct {
	*pebble.Authority
	t       *testing.T
	data    string
	visitor client.Guest
}

func goOnline(t *testing.T, life time.Duration) *online {
	o := &online{Authority: pebble.Start(t, life), t: t, data: t.TempDir()}
	o.visitor = client.Guest{URL: "https://" + domain, HTTP: &http.Client{
		Timeout:       wait.Patience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{TLSClientConfig: o.Trust(t), DialContext: func(_ context.Context, network, addr string) (net.Conn, error) {
			return net.Dial(network, map[string]string{domain + ":80": o.HTTPAddr, domain + ":443": o.TLSAddr}[addr])
		}},
	}}
	return o
}

func (o *online) flags() []string {
	return []string{"-domain", "https://Play.Siam.test/", "-data", o.data, "-addr", o.TLSAddr, "-http-addr", o.HTTPAddr, "-acme-directory", o.Directory}
}

func (o *online) start() *server.Process {
	cmd := server.Command(client.Must(server.Binary())(o.t), o.flags()...)
	cmd.Env = append(cmd.Environ(), "SSL_CERT_FILE="+o.CertFile)
	p := client.Must(server.Spawn(cmd, server.HasSpoken))(o.t)
	o.t.Cleanup(p.Kill)
	if !wait.Until(func() bool { return strings.Contains(p.Stderr.String(), "https is ready") }) {
		o.t.Fatalf("no certificate came:\n%s", &p.Stderr)
	}
	return p
}

// serial returns the number of the certificate that the server shows, or "" if it shows no good one.
func (o *online) serial() string {
	trust := o.Trust(o.t)
	trust.ServerName = domain
	conn, err := tls.Dial("tcp", o.TLSAddr, trust)
	if err != nil {
		return ""
	}
	defer func() { _ = conn.Close() }()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

func TestADomainTakesAnEmptyFolderToAGameOverWSS(t *testing.T) {
	t.Parallel()
	o := goOnline(t, 90*24*time.Hour)
	siam := o.start()
	if out := siam.Stdout.String() + siam.Stderr.String(); !strings.Contains(out, "you accept that authority's terms") || !strings.Contains(out, "terms=data:") {
		t.Errorf("nothing names the terms in:\n%s", out)
	}

	moved := client.Must(o.visitor.At("http://"+domain).Do("GET", "/rules?x=1", nil))(t)
	if to := moved.Header.Get("Location"); moved.Status != http.StatusPermanentRedirect || to != "https://"+domain+"/rules?x=1" {
		t.Errorf("port 80 answers %d, to %q", moved.Status, to)
	}
	start := client.Must(o.visitor.Do("GET", "/start", nil))(t)
	if !strings.Contains(start.Header.Get("Set-Cookie"), "; Secure") || !strings.Contains(start.Body, ">https://"+domain+"/<") {
		t.Errorf("the cookie is %q, on the page %s", start.Header.Get("Set-Cookie"), start.Body)
	}
	if _, stderr, code := server.Run(t, "health", "-domain", domain, "-http-addr", o.HTTPAddr); code != 0 {
		t.Errorf("siam health: %s", stderr)
	}
	link, _, _ := server.Run(t, "operator", "-data", o.data)
	path, secure := strings.CutPrefix(strings.Fields(link)[0], "https://"+domain)
	if !secure || !strings.Contains(client.Must(o.visitor.Do("POST", path, nil))(t).Header.Get("Set-Cookie")+"; ", "; Secure") {
		t.Errorf("the operator's link %q gives no secure cookie", link)
	}
	table := client.SeatTable(t, o.visitor, nil)
	end := table.Finish(1)

	first := o.serial()
	client.Check(t, siam.Terminate())
	o.start()
	if again := o.serial(); again != first || first == "" {
		t.Errorf("the certificate was %q, and after a restart is %q", first, again)
	}
	if stored := client.Must(o.visitor.Snapshot(table.ID))(t); stored.Field("position") != end.Position.String() {
		t.Errorf("the game is now at %s, want %s", stored.Field("position"), end.Position)
	}
}

func TestACertificateIsRenewedBeforeItExpires(t *testing.T) {
	t.Parallel()
	o := goOnline(t, 24*time.Second)
	o.start()
	seen := map[string]bool{}
	wait.For(t, "a second certificate", func() bool {
		if serial := o.serial(); serial != "" {
			seen[serial] = true
		}
		return len(seen) > 1
	})
}

func TestADomainSaysWhichPortIsTaken(t *testing.T) {
	t.Parallel()
	o := goOnline(t, time.Hour)
	for addr, flag := range map[string]string{o.HTTPAddr: "-http-addr", o.TLSAddr: "-addr"} {
		taken := client.Must(net.Listen("tcp", addr))(t)
		_, stderr, code := server.Run(t, o.flags()...)
		_, port, _ := net.SplitHostPort(addr)
		if code != 1 || !strings.Contains(stderr, "another program has port "+port) || !strings.Contains(stderr, "with "+flag) {
			t.Errorf("with %s taken: status %d, %s", flag, code, stderr)
		}
		client.Check(t, taken.Close())
	}
	for _, name := range []string{"localhost", "192.0.2.1", "siam.test:8443", "siam.test/play", "a b.test"} {
		if _, stderr, code := server.Run(t, append(o.flags(), "-domain", name)...); code != 2 || !strings.Contains(stderr, "such as play.example.org") {
			t.Errorf("-domain %s: status %d, %s", name, code, stderr)
		}
	}
}
