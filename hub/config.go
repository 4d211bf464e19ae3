package hub

import (
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"siam/views/link"
)

// Config sets up a Hub. Only DataDir is needed.
type Config struct {
	// DataDir is the folder of the embedded database. It is made if it is missing.
	DataDir string
	// Database is the URL of a PostgreSQL database, to use in place of DataDir.
	// Hubs that share one are one site.
	Database string
	// PeerAddr is the host and port at which the Hubs that share Database reach
	// this one. It defaults to Addr.
	PeerAddr string
	// Addr is where the Hub is served. With it, a host who opens localhost is
	// given a link that others can open.
	Addr netip.AddrPort
	// PublicURL is the address to share, such as "https://example.org/siam".
	// Its path is the base path, unless BasePath is set.
	PublicURL string
	// BasePath is the path under which the site is served, such as "/siam".
	BasePath string
	// TrustedProxies are the peers whose X-Forwarded headers are believed.
	TrustedProxies []netip.Prefix
	// NoRateLimit lifts the limits on rates and on counts for one address.
	NoRateLimit bool
	// KeepFinished is how long a finished game is kept. Zero keeps it for ever.
	KeepFinished time.Duration
	// KeepUnfinished is how long a game that was left unfinished, with no clock
	// running, is kept after the last thing that happened in its room. Zero keeps it for ever.
	KeepUnfinished time.Duration
	// PushHosts are the Web Push services to which the Hub may post, such as
	// "push.example.org" or "*.example.org". Nil means those of Google, Mozilla,
	// Apple and Microsoft. An empty list turns notifications off.
	PushHosts []string
	// Log defaults to slog.Default. It is never given a token or a chat line.
	Log *slog.Logger
}

var basePath = regexp.MustCompile(`^(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*$`)

// site returns the public URL, or nil if none is set, and the base path.
func (c Config) site() (*url.URL, link.Base, error) {
	base := cleanBase(c.BasePath)
	var public *url.URL
	if c.PublicURL != "" {
		var err error
		public, err = url.Parse(c.PublicURL)
		if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Hostname() == "" ||
			public.User != nil || public.RawQuery != "" || public.Fragment != "" {
			return nil, "", fmt.Errorf("the public URL %q is not of the form https://example.org or https://example.org/siam", c.PublicURL)
		}
		if path := cleanBase(public.Path); base == "" {
			base = path
		} else if path != "" && path != base {
			return nil, "", fmt.Errorf("the public URL's path %q differs from the base path %q", path, base)
		}
	}
	if !basePath.MatchString(base) {
		return nil, "", fmt.Errorf("the base path %q may hold only letters, digits and . _ ~ - between its slashes", base)
	}
	return public, link.Base(base), nil
}

func cleanBase(path string) string { return strings.TrimSuffix("/"+strings.Trim(path, "/"), "/") }
