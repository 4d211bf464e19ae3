package audit_test

import (
	"testing"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/server"
)

func TestTheThemeFollowsTheDeviceUntilOneIsChosen(t *testing.T) {
	const background = `getComputedStyle(document.body).backgroundColor`
	const light, dark = "rgb(245, 236, 220)", "rgb(21, 32, 29)"
	s := server.Start(t)
	for _, c := range []struct {
		device         browser.Device
		first, swapped string
	}{{browser.Phone, light, dark}, {browser.Phone.Darkened(), dark, light}} {
		p := browser.New(t, "visitor", c.device)
		p.Go(s.URL + "/rules")
		browser.WaitValue(p, c.first, background)
		p.Tap("#theme")
		browser.WaitValue(p, c.swapped, background)
	}
}
