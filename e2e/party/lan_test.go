//go:build all && linux

package party_test

import (
	"strings"
	"testing"
	"time"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

func awaitPrinted(t *testing.T, p *server.Process, text string) {
	t.Helper()
	if !wait.Until(func() bool { return strings.Contains(p.Stdout.String(), text) }) {
		t.Fatalf("%q was never printed in:\n%s", text, p.Stdout.String())
	}
}

// laptopOnWiFi returns a host whose Docker and VPN addresses come first, and look more like a home network than its Wi-Fi.
func laptopOnWiFi(t *testing.T) (laptop, phones, elsewhere machine) {
	laptop, phones, elsewhere = newMachine(t, "laptop"), newMachine(t, "phones"), newMachine(t, "elsewhere")
	laptop.wire(elsewhere, "docker0", "192.168.48")
	laptop.wire(elsewhere, "tun0", "192.168.200")
	laptop.wire(phones, "wlan0", "10.77.0")
	return laptop, phones, elsewhere
}

func TestPhonesJoinByTheWallsCodeWithNoInternet(t *testing.T) {
	laptop, phones, _ := laptopOnWiFi(t)
	party := laptop.siam("party", "-data", t.TempDir(), "-mdns=false")
	link, id, _ := printed(t, party)
	lobby := "http://10.77.0.1:8080/p/" + id
	equal(t, "the first line", firstLine(party), "Guests join at "+lobby)

	host := laptop.chromium().New(t, "the host", browser.Desktop)
	host.Go(link)
	wall := host.NewTab()
	wall.Use(projector)
	wall.Go("http://localhost:8080/p/" + id + "/wall")
	scanned := scan(t, wall, "#qr")
	equal(t, "the wall's code", scanned, lobby)

	chromium := phones.chromium()
	ada, bo := chromium.New(t, "Ada", browser.Phone), chromium.New(t, "Bo", browser.Phone)
	for _, phone := range []*browser.Page{ada, bo} {
		phone.Go(scanned)
		phone.Tap("#join button")
		phone.Tap("#seek")
	}
	playOut(seated(ada, bo))
	wall.SeeText("#ranking", "1")
	ada.See("#standings .mine")

	laptop.ip("addr del 10.77.0.1/24 dev wlan0")
	laptop.ip("addr add 10.88.0.1/24 dev wlan0")
	awaitPrinted(t, party, "Guests now join at http://10.88.0.1:8080/p/"+id)
	wall.SeeText("#address", "10.88.0.1:8080")
	equal(t, "the code on the new network", scan(t, wall, "#qr"), "http://10.88.0.1:8080/p/"+id)

	wall.Close()
	host.Tap("#others summary")
	host.SeeText("#candidates", "docker0")
	inspect(t, host, "host-addresses")
	host.Tap("#candidates li:first-child button")
	host.SeeText("#address", "192.168.200.1")
}

func TestAPartyTakesTheNextPortAndKeepsIt(t *testing.T) {
	laptop, _, _ := laptopOnWiFi(t)
	laptop.ip("route add default via 192.168.200.2")
	other, data := laptop.siam("-data", t.TempDir()), t.TempDir()
	party := laptop.siam("party", "-data", data, "-mdns=false")
	_, id, _ := printed(t, party)
	want := "Guests join at http://10.77.0.1:8081/p/" + id
	equal(t, "with 8080 taken, and the default route in the VPN", firstLine(party), want)

	other.Kill()
	party.Kill()
	party = laptop.siam("party", "-data", data, "-mdns=false")
	printed(t, party)
	equal(t, "resumed, with 8080 free", firstLine(party), want)
}

func TestSiamLocalIsAnnouncedOnTheWiFiAlone(t *testing.T) {
	laptop, phones, elsewhere := laptopOnWiFi(t)
	awaitPrinted(t, laptop.siam("party", "-data", t.TempDir()), "siam.local:8080/p")

	container, phone := elsewhere.listen("192.168.48.2"), phones.listen("10.77.0.2")
	askForSiam(t, container)
	askForSiam(t, phone)
	equal(t, "a phone's answer", answer(t, phone, wait.Patience), "10.77.0.1")
	// Questions are answered in turn, so one for the container would be there by now.
	equal(t, "a container's answer", answer(t, container, 10*time.Millisecond), "")

	awaitPrinted(t, phones.siam("party", "-data", t.TempDir()), "siam.local is not announced: another machine")
}
