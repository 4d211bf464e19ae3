package slow

import (
	"testing"

	"siam/e2e/internal/browser"
)

// asSafari makes a page look as it does in a tab of an iPhone, which has no Web Push.
const asSafari = `delete window.PushManager; navigator.standalone = false`

func TestAnIPhoneCarriesItsPersonToTheHomeScreen(t *testing.T) {
	s := start(t)
	safari, icon, late := s.person("Ada", phone), s.person("Ada's icon", phone), s.person("Ada's second icon", phone)
	safari.OnLoad(asSafari)
	safari.Go(s.secure)
	safari.Tap(`.ways [value="friend"]`)
	connected(safari)
	room := safari.URL()
	safari.TapText(".prompt button", "Notify me")
	safari.SeeText("#steps", "Add to Home Screen")
	safari.Screenshot("slow-home-screen")
	launch := browser.Eval[string](safari, `fetch(document.querySelector("[rel=manifest]").href).then(r => r.json()).then(m => location.origin + m.start_url)`)

	// Opening the icon uses nothing up: the tap does.
	subscription := s.equip(icon)
	icon.Go(launch)
	icon.Go(launch)
	icon.Tap("#join")
	icon.WaitFor(`!location.pathname.startsWith("/link/")`)
	icon.Go(launch)
	icon.TapText("#notices button", "Notify me")
	icon.SeeText("#notices", "This browser will tell you")
	late.Go(launch)
	late.SeeText("h1", "No games came along")

	// The seat is under Safari's id, and the notice goes to the icon's subscription.
	bo := s.person("Bo", desktop)
	enter(bo, room)
	bo.Tap(`[data-action="sit-r"]`)
	s.told(subscription, "Your friend sat down: Bo has taken the other seat. The game is on.")
}
