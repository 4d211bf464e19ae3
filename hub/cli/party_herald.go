package cli

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"siam/hub/internal/lan"
	"siam/hub/internal/web"
)

// hintAfter is how long a party waits for its first phone before it suspects the network.
const hintAfter = 45 * time.Second

// herald tells a party's host, in the terminal, how guests get in.
type herald struct {
	terminal
	site *web.Server
	id   string
	mu   sync.Mutex // keeps each notice in one piece
}

// localOrigin is how this machine reaches the server, on whatever network it is.
func (h *herald) localOrigin() string {
	if h.site.Addr.Addr().IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", h.site.Addr.Port())
	}
	return "http://" + h.site.Addr.String()
}

func (h *herald) welcome(key string, last lastParty) {
	h.invite("Guests join at")
	local, hostPath := h.localOrigin(), h.site.Base.Path("p", h.id, "host", key)
	h.say("Host's private link: %s%s", local, hostPath)
	if origin := h.site.PartyOrigin(); origin != "" && origin != local {
		h.say("  from another device: %s%s", origin, hostPath)
	}
	h.say("Wall for the projector: %s%s", local, h.site.Base.Path("p", h.id, "wall"))
	if last.ID == h.id {
		h.say("This party is resumed. Run siam party -new to start over.")
		if last.Port != h.site.Addr.Port() {
			h.say("It was on port %d, so guests must scan the code again.", last.Port)
		}
	}
}

// invite prints the guests' address and its QR code.
func (h *herald) invite(heading string) {
	origin, path := h.site.PartyOrigin(), h.site.Base.Path("p", h.id)
	switch {
	case origin != "":
		h.say("%s %s%s", heading, origin, path)
		if code, err := lan.NewQR(origin + path); err == nil { // only a -public-url of pages in length fails
			h.show(code)
		}
	case h.site.Addr.Addr().IsLoopback():
		h.say("%s %s%s", heading, h.localOrigin(), path)
		h.say("Only this machine can open that. For phones, leave out -addr.")
	default:
		h.say("%s %s%s", heading, h.localOrigin(), path)
		h.say("This machine is on no network that phones can reach. Join the guests' Wi-Fi or start a hotspot, and the code appears here.")
	}
}

func (h *herald) show(code lan.QR) {
	out, colour := h.out, false
	if file, isFile := out.(*os.File); isFile && isatty.IsTerminal(file.Fd()) && os.Getenv("NO_COLOR") == "" {
		out, colour = colorable.NewColorable(file), true // older Windows consoles need the escapes translated
	}
	terminal{out: out}.say("\n%s", code.Terminal(colour))
}

func (h *herald) moved() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.site.PublicURL == nil {
		h.invite("\nThe network has changed. Guests now join at")
	}
}

func (h *herald) named(err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err != nil {
		h.say("%s is not announced: %v. The QR code works without it.", lan.Name, err)
		return
	}
	h.say("Most phones can also type %s:%d%s", lan.Name, h.site.Addr.Port(), h.site.Base.Path("p"))
}

// hintUnless names the usual obstacles, unless a guest gets in first.
func (h *herald) hintUnless(ctx context.Context, entered <-chan struct{}) {
	select {
	case <-time.After(hintAfter):
	case <-entered:
		return
	case <-ctx.Done():
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	// Behind a proxy on this machine, no guest ever connects from another.
	if h.site.Addr.Addr().IsLoopback() || h.site.PublicURL != nil {
		return
	}
	h.say("\nNo other device has connected yet. If phones can't open the link:")
	h.say("- A firewall may block them. %s", firewallHint(runtime.GOOS, h.site.Addr.Port()))
	h.say("- Guest and hotel Wi-Fi often has client isolation, which keeps devices apart. Use a phone's hotspot or your own router.")
	h.say("- Each phone must be on the same Wi-Fi as this machine. The host's page lists its other addresses.")
}

func firewallHint(system string, port uint16) string {
	switch system {
	case "windows":
		return "Allow siam in Windows Security > Firewall & network protection."
	case "darwin":
		return "Allow siam in System Settings > Network > Firewall."
	}
	return fmt.Sprintf("Try: sudo ufw allow %[1]d/tcp, or: sudo firewall-cmd --add-port=%[1]d/tcp", port)
}
