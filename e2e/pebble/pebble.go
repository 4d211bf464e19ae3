// Package pebble runs Let's Encrypt's test authority on loopback, with a name server
// of its own in which every name is 127.0.0.1. No test reaches a real authority.
package pebble

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/net/dns/dnsmessage"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

// Authority is a running pebble.
type Authority struct {
	Directory string // the URL of its ACME directory
	// CertFile has the certificate of its own https, which Client trusts.
	CertFile string
	Client   *http.Client
	// HTTPAddr and TLSAddr are where it checks a domain, in place of ports 80 and 443.
	HTTPAddr, TLSAddr string

	management string
}

// Start runs an authority until the test ends. Its certificates are good for life.
func Start(t testing.TB, life time.Duration) *Authority {
	dir, addr := t.TempDir(), server.Addr(t)
	a := &Authority{
		Directory: "https://" + addr + "/dir", CertFile: filepath.Join(dir, "cert.pem"),
		HTTPAddr: server.Addr(t), TLSAddr: server.Addr(t), management: server.Addr(t),
	}
	// This server is only the source of a certificate for 127.0.0.1, and of a client that trusts it.
	source := httptest.NewTLSServer(nil)
	source.Close()
	a.Client = source.Client()
	keyFile, key := filepath.Join(dir, "key.pem"), client.Must(x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey))(t)
	config := client.Must(json.Marshal(client.Object{"pebble": client.Object{
		"listenAddress": addr, "managementListenAddress": a.management, "certificate": a.CertFile, "privateKey": keyFile,
		"httpPort": netip.MustParseAddrPort(a.HTTPAddr).Port(), "tlsPort": netip.MustParseAddrPort(a.TLSAddr).Port(),
		"certificateValidityPeriod": int(life.Seconds()),
	}}))(t)
	for path, data := range map[string][]byte{
		a.CertFile:                        pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}),
		keyFile:                           pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		filepath.Join(dir, "config.json"): config,
	} {
		client.Check(t, os.WriteFile(path, data, 0o600))
	}
	cmd := server.Command(client.Must(exec.LookPath("pebble"))(t), "-config", filepath.Join(dir, "config.json"), "-dnsserver", nameServer(t))
	cmd.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0"}
	server.Daemon(t, cmd, addr)
	return a
}

// Trust returns the settings of a client that trusts what the authority issues.
func (a *Authority) Trust(t testing.TB) *tls.Config {
	response := client.Must(a.Client.Get("https://" + a.management + "/roots/0"))(t)
	defer func() { _ = response.Body.Close() }()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(client.Must(io.ReadAll(response.Body))(t))
	return &tls.Config{RootCAs: roots}
}

func nameServer(t testing.TB) (addr string) {
	conn := client.Must(net.ListenPacket("udp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(packet)
			if err != nil {
				return
			}
			var m dnsmessage.Message
			if m.Unpack(packet[:n]) != nil || len(m.Questions) != 1 {
				continue
			}
			if m.Response = true; m.Questions[0].Type == dnsmessage.TypeA {
				m.Answers = []dnsmessage.Resource{{
					Header: dnsmessage.ResourceHeader{Name: m.Questions[0].Name, Class: dnsmessage.ClassINET},
					Body:   &dnsmessage.AResource{A: [4]byte{127, 0, 0, 1}},
				}}
			}
			if answer, err := m.Pack(); err == nil {
				_, _ = conn.WriteTo(answer, from)
			}
		}
	}()
	return conn.LocalAddr().String()
}
