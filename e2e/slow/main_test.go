// Package slow tells stories of games played over days, with their notifications.
//
// No test reaches a real push service. The server may post only to the test's own,
// and a page's PushManager hands out subscriptions to that one.
package slow

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/pushservice"
)

func TestMain(m *testing.M) { browser.Main(m) }

var (
	desktop   = browser.Device{Width: 1280, Height: 800, ReducedMotion: true}
	phone     = browser.Device{Width: 360, Height: 640, Touch: true, ReducedMotion: true}
	threeDays = client.Object{"clock": client.Object{"daysPerMove": 3}}
)

// site is a server with a push service of its own.
type site struct {
	*server.Server
	t      *testing.T
	push   *pushservice.Service
	secure string // the server's address as a secure origin
}

func start(t *testing.T) site {
	t.Parallel()
	push := pushservice.Start(t)
	s := server.Start(t, "-push-hosts", push.URL)
	return site{s, t, push, strings.Replace(s.URL, "127.0.0.1", "localhost", 1)}
}

func (s site) person(name string, device browser.Device) *browser.Page {
	p := browser.New(s.t, name, device)
	p.OnLoad(`localStorage["siam.name"] ??= "` + name + `"; localStorage["siam.played"] = "1"`)
	return p
}

func (s site) subscription() *pushservice.Subscription {
	var answer struct{ Key string }
	client.Check(s.t, client.Guest{URL: s.URL}.Call("GET", "/api/push", nil, &answer))
	return s.push.Subscribe(answer.Key)
}

// subscribe has a program ask for notices.
func (s site) subscribe(guest client.Guest) *pushservice.Subscription {
	subscription := s.subscription()
	if response := client.Must(guest.Do("POST", "/api/push/subscribe", subscription))(s.t); response.Status != 204 {
		s.t.Fatal(response)
	}
	return subscription
}

const fakePushManager = `if (window.PushManager) {
	const subscription = { ...%s, options: {}, unsubscribe: async () => delete localStorage.subscribed };
	PushManager.prototype.subscribe = async () => (localStorage.subscribed = "1", subscription);
	PushManager.prototype.getSubscription = async () => localStorage.subscribed ? subscription : null;
}`

// equip gives a browser the permission to notify, and a subscription to hand out when a page asks.
func (s site) equip(p *browser.Page) *pushservice.Subscription {
	subscription := s.subscription()
	p.OnLoad(fmt.Sprintf(fakePushManager, client.Must(json.Marshal(subscription))(s.t)))
	tab := browser.Call(p, target.GetTargetInfo, target.GetTargetInfoParams{})
	browser.Call(p, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "notifications"}, Setting: "granted", BrowserContextID: tab.TargetInfo.BrowserContextID,
	})
	return subscription
}

// told waits for a subscription's next message, and checks its words.
func (s site) told(subscription *pushservice.Subscription, want string) pushservice.Message {
	s.t.Helper()
	message := subscription.Next()
	if got := strings.NewReplacer("\u2068", "", "\u2069", "").Replace(message.Title + ": " + message.Body); got != want {
		s.t.Fatalf("the notice is %q, want %q", got, want)
	}
	return message
}

func enter(p *browser.Page, url string) {
	p.Go(url)
	connected(p)
}

func connected(p *browser.Page) { p.See(`#room[data-link="online"]`) }
