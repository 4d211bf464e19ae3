package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"

	"siam/e2e/internal/browser"
)

func TestATimeToFinishByIsReadInTheDevicesZone(t *testing.T) {
	t.Parallel()
	page := openSource(t)
	for _, c := range []struct {
		zone, now, by string
		minutes       int
	}{
		{"Europe/Rome", "2027-01-08T19:30Z", "22:00", 90},
		{"Asia/Kathmandu", "2027-01-08T15:00Z", "22:00", 75},
		{"Europe/Paris", "2027-03-27T22:00Z", "04:00", 240}, // the clocks go forward that night
	} {
		browser.Call(page, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: c.zone})
		got := browser.Eval[int](page, `import("/static/js/party/time-of-day.js").then(({ nextTime }) => {
			const now = Date.parse(%s);
			return (nextTime(%s, now) - now) / 60000;
		})`, c.now, c.by)
		if got != c.minutes {
			t.Errorf("at %s in %s, %s is %d minutes away, want %d", c.now, c.zone, c.by, got, c.minutes)
		}
	}
}
