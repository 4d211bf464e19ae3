package cli

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/mattn/go-colorable"
	"github.com/mattn/go-isatty"

	"siam/game/cli/command"
	"siam/hub/internal/awake"
	"siam/hub/internal/lan"
	"siam/views/link"
)

// hintAfter is how long a party waits for its first phone before it suspects the network.
const hintAfter = 45 * time.Second

// partyConsole tells a party's host, in the terminal, how guests get in.
type partyConsole struct {
	id          string
	addr        netip.AddrPort // where the server listens
	base        link.Base
	public      bool          // -public-url is set
	guestOrigin func() string // "" when phones can reach no address

	mu  sync.Mutex // keeps each notice in one piece
	out *command.Printer
}

func (c *partyConsole) printLinks(key string) {
	c.printGuestLink("Guests join at")
	local, hostPath := localOrigin(c.addr), c.base.Path("p", c.id, "host", key)
	c.out.Printf("Host's private link: %s%s\n", local, hostPath)
	if origin := c.guestOrigin(); origin != "" && origin != local {
		c.out.Printf("  from another device: %s%s\n", origin, hostPath)
	}
	c.out.Printf("Wall for the projector: %s%s\n", local, c.base.Path("p", c.id, "wall"))
}

// printResumption says whether the party goes on from before, and how to get back to the last one.
func (c *partyConsole) printResumption(last lastParty, resumed bool) {
	if resumed {
		c.out.Printf("This party is resumed. Run siam party -new to start over.\n")
		c.out.Printf("Members whose phones it does not know pick their name, and you approve them on your page.\n")
	}
	switch {
	case last.ID == c.id && last.Port != c.addr.Port():
		c.out.Printf("It was on port %d, so guests must scan the code again.\n", last.Port)
	case last.ID != c.id && last.ID != "":
		c.out.Printf("To go back to the last party, with its members and season, run siam party -resume %s\n", last.ID)
	}
}

// printGuestLink prints the guests' address and its QR code.
func (c *partyConsole) printGuestLink(heading string) {
	origin, path := c.guestOrigin(), c.base.Path("p", c.id)
	switch {
	case origin != "":
		c.out.Printf("%s %s%s\n", heading, origin, path)
		if code, err := lan.NewQR(origin + path); err == nil { // only a -public-url of pages in length fails
			c.printQR(code)
		}
	case c.addr.Addr().IsLoopback():
		c.out.Printf("%s %s%s\n", heading, localOrigin(c.addr), path)
		c.out.Printf("Only this machine can open that. For phones, leave out -addr.\n")
	default:
		c.out.Printf("%s %s%s\n", heading, localOrigin(c.addr), path)
		c.out.Printf("This machine is on no network that phones can reach. Join the guests' Wi-Fi or start a hotspot, and the code appears here.\n")
	}
}

func (c *partyConsole) printQR(code lan.QR) {
	out, colour := c.out.To, false
	if file, isFile := out.(*os.File); isFile && isatty.IsTerminal(file.Fd()) && os.Getenv("NO_COLOR") == "" {
		out, colour = colorable.NewColorable(file), true // older Windows consoles need the escapes translated
	}
	_, _ = fmt.Fprintf(out, "\n%s\n", code.Terminal(colour)) // nobody is left to tell of a closed terminal
}

func (c *partyConsole) networkChanged() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.public {
		c.printGuestLink("\nThe network has changed. Guests now join at")
	}
}

func (c *partyConsole) nameAnnounced(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.out.Printf("%s is not announced: %v. The QR code works without it.\n", lan.Name, err)
		return
	}
	c.out.Printf("Most phones can also type %s:%d%s\n", lan.Name, c.addr.Port(), c.base.Path("p"))
}

// stayAwake keeps the machine from sleeping until ctx ends, and says whether it can.
func (c *partyConsole) stayAwake(ctx context.Context) {
	release, err := awake.Keep(ctx)
	c.mu.Lock()
	if err == nil {
		defer release()
		c.out.Printf("This machine stays awake during the party, but closing its lid still puts it to sleep.\n")
	} else if ctx.Err() == nil {
		c.out.Printf("This machine cannot be kept awake (%v). Turn off sleep in its settings, and keep its lid open.\n", err)
	}
	c.mu.Unlock()
	<-ctx.Done()
}

// hintUnless names the usual obstacles, unless a guest gets in first.
func (c *partyConsole) hintUnless(ctx context.Context, connected <-chan struct{}) {
	select {
	case <-time.After(hintAfter):
	case <-connected:
		return
	case <-ctx.Done():
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// Behind a proxy on this machine, no guest ever connects from another.
	if c.addr.Addr().IsLoopback() || c.public {
		return
	}
	c.out.Printf("\nNo other device has connected yet. If phones can't open the link:\n")
	c.out.Printf("- A firewall may block them. %s\n", firewallHint(runtime.GOOS, c.addr.Port()))
	c.out.Printf("- Guest and hotel Wi-Fi often has client isolation, which keeps devices apart. Use a phone's hotspot or your own router.\n")
	c.out.Printf("- Each phone must be on the same Wi-Fi as this machine. The host's page lists its other addresses.\n")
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
