package release

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// masks replace what differs from run to run with what it stands for.
type masks struct {
	aliases map[string]string // by the id, secret or address that each hides
}

func newMasks(addr string) *masks {
	_, port, _ := strings.Cut(addr, ":")
	return &masks{aliases: map[string]string{":" + port: ":<port>"}}
}

func (m *masks) clone() *masks { return &masks{maps.Clone(m.aliases)} }

// hide gives a random string an alias, unless it has one. Equal strings stay equal, and others differ.
func (m *masks) hide(random, what string) {
	if random == "" || m.aliases[random] != "" {
		return
	}
	n := 1
	for _, alias := range m.aliases {
		if strings.HasPrefix(alias, "<"+what+" ") {
			n++
		}
	}
	m.aliases[random] = fmt.Sprintf("<%s %d>", what, n)
}

var (
	// A server on loopback shares links at its LAN address, if it has one.
	ownHost = regexp.MustCompile(`[^/ "]+:<port>`)
	day     = regexp.MustCompile(`\b20\d\d[-.]\d\d[-.]\d\d\b`)
	assets  = regexp.MustCompile(`/s/[^/]+/`)
	// ids are the random parts of links.
	ids = regexp.MustCompile(`(?:/[rp]/|^)([a-z2-7]{10})(?:$|[/?])`)
)

func (m *masks) text(text string) string {
	for random, alias := range m.aliases {
		text = strings.ReplaceAll(text, random, alias)
	}
	text = ownHost.ReplaceAllString(text, "<host>")
	return assets.ReplaceAllString(day.ReplaceAllString(text, "<day>"), "/s/<hash>/")
}

// mask returns anything as a masked JSON value.
func (m *masks) mask(value any, loose []string) any {
	var plain any
	_ = json.Unmarshal([]byte(show(value)), &plain) // show writes JSON
	return m.field("", "", plain, loose)
}

func (m *masks) field(parent, name string, value any, loose []string) any {
	if slices.Contains(loose, name) {
		return fmt.Sprintf("<any %T>", value)
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = m.field(name, key, value[key], loose)
		}
	case []any:
		for i := range value {
			value[i] = m.field(parent, name, value[i], loose)
		}
	case string:
		return m.stringField(name, value)
	case float64:
		return numberField(parent, name, value)
	}
	return value
}

func (m *masks) stringField(name, value string) string {
	switch name {
	case "message", "why": // sentences for people, which may be worded anew
		if value != "" {
			return "<sentence>"
		}
	case "id", "room", "party", "url", "hostUrl", "Location":
		if found := ids.FindStringSubmatch(value); found != nil {
			m.hide(found[1], "id")
		}
		if _, key, is := strings.Cut(value, "/host/"); is {
			m.hide(key, "secret")
		}
	case "me", "from":
		if len(value) > len("a1") {
			m.hide(value, "speaker")
		}
	case "token", "secret":
		m.hide(value, name)
	}
	return m.text(value)
}

// numberField rounds times to ten minutes, which no test takes. The scripts' clocks are longer.
func numberField(parent, name string, ms float64) any {
	rounded := func(ms float64) int { return 10 * int(math.Round(ms/600_000)) }
	switch {
	case slices.Contains([]string{"now", "deadline", "ends", "expires", "lastCall"}, name):
		return fmt.Sprintf("<in about %d min>", rounded(ms-float64(time.Now().UnixMilli())))
	case parent == "clock" && (name == "e" || name == "r"):
		return fmt.Sprintf("<about %d min>", rounded(ms))
	case slices.Contains([]string{"waitMs", "firstMoveMs", "expiresMs"}, name) && ms > 1000 && ms <= 3_600_000:
		return "<under an hour, in ms>"
	}
	return ms
}
