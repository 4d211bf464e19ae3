//go:build all

package hosting

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/nginx"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

// deployment is the manual's, with this machine's addresses and files in the place of the examples.
type deployment struct {
	front, back      string // where the proxy and Siam listen
	host             string // the site's name and port
	certificate, key string
}

func TestAGameThroughNginxAsTheManualSetsItUp(t *testing.T) {
	playThroughNginx(t, "Upgrade $http_upgrade")
}

func TestAGameThroughAnNginxThatPassesNoUpgrade(t *testing.T) { playThroughNginx(t, `Upgrade ""`) }

func playThroughNginx(t *testing.T, upgradeHeader string) {
	d := deploy(t)
	nginx.Start(t, d.front, tools.Example(t, "hosting.md", "nginx",
		"Upgrade $http_upgrade", upgradeHeader,
		"listen 443", "listen "+d.front,
		"server_name example.org", "server_name "+browser.Host,
		"/etc/letsencrypt/live/example.org/fullchain.pem", d.certificate,
		"/etc/letsencrypt/live/example.org/privkey.pem", d.key,
		"127.0.0.1:8080", d.back))
	d.play(t)
}

func TestAGameThroughCaddyAsTheManualSetsItUp(t *testing.T) {
	d := deploy(t)
	// Caddy is kept from fetching a certificate, and from listening anywhere else.
	settings := "{\n\tadmin off\n\tauto_https off\n}\n" + tools.Example(t, "hosting.md", "caddy",
		"example.org {", fmt.Sprintf("https://%s {\n\tbind 127.0.0.1\n\ttls %s %s", d.host, d.certificate, d.key),
		"127.0.0.1:8080", d.back)
	home := t.TempDir()
	caddy := server.Command(client.Must(tools.Find("caddy"))(t), "run", "--adapter", "caddyfile", "--config", save(t, []byte(settings)))
	caddy.Env = append(caddy.Env, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home)
	server.Daemon(t, caddy, d.front)
	d.play(t)
}

// deploy starts Siam with the command line of the manual's systemd unit.
func deploy(t *testing.T) deployment {
	d := deployment{front: server.Addr(t), back: server.Addr(t)}
	d.host = strings.Replace(d.front, "127.0.0.1", browser.Host, 1)
	d.certificate, d.key = selfSigned(t)
	unit := tools.Example(t, "hosting.md", "ini", "example.org", d.host, "127.0.0.1:8080", d.back)
	command := strings.Fields(regexp.MustCompile(`ExecStart=.*`).FindString(unit))
	server.StartWith(t, server.Config{Args: command[1:], Addr: d.back})
	return d
}

func (d deployment) play(t *testing.T) {
	site := "https://" + d.host + "/siam"
	ada := playThrough(t, site)
	cookies := browser.Call(ada, network.GetCookies, network.GetCookiesParams{}).Cookies
	if len(cookies) != 1 || !cookies[0].Secure || !cookies[0].HTTPOnly || cookies[0].Path != "/siam/" {
		t.Errorf("Ada has %d cookies, and not one that is Secure, HttpOnly and for /siam/: %+v", len(cookies), cookies)
	}
	if ada.Go(site); ada.URL() != site+"/" {
		t.Errorf("the address without its last slash leads to %s", ada.URL())
	}
}

func selfSigned(t *testing.T) (certificateFile, keyFile string) {
	key := client.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t)
	template := &x509.Certificate{DNSNames: []string{browser.Host}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour)}
	certificate := client.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))(t)
	return save(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})),
		save(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: client.Must(x509.MarshalPKCS8PrivateKey(key))(t)}))
}

func save(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	client.Check(t, os.WriteFile(path, data, 0o600))
	return path
}
