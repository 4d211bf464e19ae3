package audit_test

import (
	"testing"

	"siam/e2e/internal/browser"
)

func TestAxeFindsNoViolationOnAnyPageInEitherTheme(t *testing.T) {
	eachScene(t, "en", func(t *testing.T, p *browser.Page, scene scene) {
		for _, screen := range []browser.Device{browser.Phone, browser.Desktop} {
			for theme, device := range map[string]browser.Device{"light": screen, "dark": screen.Darkened()} {
				// Colours are judged at rest, not halfway through a transition.
				device.ReducedMotion = true
				p.Use(device)
				settle(p)
				for _, violation := range p.Violations() {
					t.Errorf("%s, %s: %s", size(device), theme, violation)
				}
				if device.Dark {
					p.Screenshot(scene.name + "-" + size(device) + "-dark")
				}
			}
		}
	})
}
