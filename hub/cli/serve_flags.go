package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"strconv"
	"strings"
	"time"
	"unicode"

	"siam/hub"
	"siam/hub/internal/push"
)

const defaultAddr = ":8080"

// settings are the flags of a command that serves.
type settings struct {
	hub         hub.Config
	addr        string
	domain      domain
	metricsAddr string
	rateLimit   bool
	jsonLog     bool
}

func serverFlags(flags *flag.FlagSet) *settings {
	s := &settings{}
	flags.StringVar(&s.addr, "addr", defaultAddr, "where to listen, as `host:port`")
	dataFlag(flags, &s.hub.DataDir)
	databaseFlag(flags, &s.hub.Database)
	flags.StringVar(&s.hub.PeerAddr, "peer-addr", "", "with -database, where other nodes reach this one, as `host:port` (default: -addr)")
	flags.StringVar(&s.hub.PublicURL, "public-url", "", "the `address` to share, such as https://example.org/siam")
	flags.StringVar(&s.hub.BasePath, "base-path", "", "the `path` under which the site is served (default: that of -public-url)")
	flags.Func("trusted-proxies", "the `addresses` or networks, with commas, whose X-Forwarded headers are believed", s.readProxies)
	flags.BoolVar(&s.rateLimit, "rate-limit", true, "limit rates, and counts for one address; =false is for load tests")
	flags.Func("keep-finished", "how long finished games are kept, a `duration` such as 90d or 36h (default: for ever)", readKeep(&s.hub.KeepFinished))
	flags.Func("keep-unfinished", "how long games that were left unfinished are kept, a `duration` such as 365d (default: for ever)", readKeep(&s.hub.KeepUnfinished))
	flags.Func("push-hosts", "the `hosts` of the Web Push services to post to, with commas, or none (default: Google's, Mozilla's, Apple's and Microsoft's)", s.readPushHosts)
	flags.StringVar(&s.metricsAddr, "metrics-addr", "", "where to serve /metrics and pprof, as `host:port` (default: nowhere)")
	flags.Func("log-format", "the log's `format`: text or json (default text)", s.readLogFormat)
	return s
}

func (s *settings) readProxies(list string) error {
	s.hub.TrustedProxies = nil
	for _, word := range wordsOf(list) {
		network, err := netip.ParsePrefix(word)
		if addr, notAddr := netip.ParseAddr(word); notAddr == nil {
			network, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", word)
		}
		s.hub.TrustedProxies = append(s.hub.TrustedProxies, network)
	}
	return nil
}

func wordsOf(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (s *settings) readPushHosts(list string) error {
	s.hub.PushHosts = []string{}
	if !strings.EqualFold(strings.TrimSpace(list), "none") {
		s.hub.PushHosts = append(s.hub.PushHosts, wordsOf(list)...)
	}
	_, err := push.ReadHosts(s.hub.PushHosts)
	return err
}

// readKeep returns the reader of a flag that says how long something is kept.
func readKeep(into *time.Duration) func(string) error {
	return func(text string) error {
		keep, err := time.ParseDuration(text)
		if count, inDays := strings.CutSuffix(text, "d"); inDays {
			var days uint64
			days, err = strconv.ParseUint(count, 10, 16)
			keep = time.Duration(days) * 24 * time.Hour
		}
		if err != nil || keep < 0 {
			return errors.New("give a duration such as 90d or 36h, or 0 for ever")
		}
		*into = keep
		return nil
	}
}

func (s *settings) readLogFormat(format string) error {
	if format != "text" && format != "json" {
		return errors.New("give text or json")
	}
	s.jsonLog = format == "json"
	return nil
}

func (s *settings) logger(w io.Writer) *slog.Logger {
	if s.jsonLog {
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}
