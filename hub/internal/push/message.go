package push

import (
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"siam/hub/internal/push/notice"
	"siam/hub/internal/store"
	"siam/hub/internal/wire"
	"siam/views/text"
)

// noticeLife is how long a notice with no deadline is worth delivering.
const noticeLife = 7 * 24 * time.Hour

// message is a notice on its way to one subscription.
type message struct {
	notice.Notice
	to      store.Subscription
	expires time.Time
	tries   int
}

func newMessage(n notice.Notice, to store.Subscription, now time.Time) message {
	if n.Deadline.IsZero() {
		return message{Notice: n, to: to, expires: now.Add(noticeLife)}
	}
	return message{Notice: n, to: to, expires: n.Deadline}
}

// payload is what static/js/push/worker.js shows. Its path is relative to the
// site's base, and a notice replaces the earlier one with its tag.
func (m message) payload(now time.Time) []byte {
	lang, route := text.Match(m.to.Lang, ""), "r/"
	if m.Kind == notice.Called {
		route = "p/"
	}
	hours := max(int(m.expires.Sub(now).Round(time.Hour).Hours()), 1)
	return wire.Encode(map[string]string{
		"kind": string(m.Kind), "path": route + m.Place, "tag": m.tag(), "lang": lang.String(),
		"title": lang.T("notice.title", "kind", string(m.Kind)),
		// Isolates keep a right-to-left name in its place.
		"body": lang.T("notice.body", "kind", string(m.Kind), "name", "\u2068"+m.Opponent+"\u2069", "hours", hours),
	})
}

// tag is the same for the notices that replace each other. The next turn must not hide that a seat is shared.
func (m message) tag() string {
	if m.Kind == notice.Shared {
		return m.Place + "-shared"
	}
	return m.Place
}

func (m message) urgency() webpush.Urgency {
	if m.Kind == notice.Turn {
		return webpush.UrgencyNormal
	}
	return webpush.UrgencyHigh
}
