package study_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/chromedp/cdproto/emulation"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
)

func TestAReplaysDateIsInTheReadersTimeZone(t *testing.T) {
	_, _, replay := played(t)
	// These are 25 hours apart, so their dates always differ.
	for _, zone := range []string{"Pacific/Kiritimati", "Pacific/Pago_Pago"} {
		ada := browser.New(t, "Ada", browser.Phone)
		browser.Call(ada, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: zone})
		ada.Go(replay)
		began := client.Must(time.Parse(time.RFC3339, browser.Eval[string](ada, `document.getElementById("began").dateTime`)))(t)
		ada.SeeText("#began", began.In(client.Must(time.LoadLocation(zone))(t)).Format("January 2, 2006"))
	}
}
