package audit_test

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
)

//go:embed misfits.js
var misfitsScript string

var screens = []browser.Device{
	browser.Phone, browser.Phone.Sized(640, 360), browser.Phone.Sized(820, 1180), browser.Desktop.Sized(900, 600), browser.Desktop.Sized(1920, 1080),
}

func size(d browser.Device) string { return fmt.Sprint(d.Width, "x", d.Height) }

// settle waits until the page has drawn itself on its present screen, from the top.
func settle(p *browser.Page) {
	p.WaitFor(`new Promise(done => {
		scrollTo(0, 0);
		requestAnimationFrame(() => requestAnimationFrame(() => done(scrollY === 0)));
	})`)
}

func misfits(p *browser.Page, firstScreen string) []string {
	settle(p)
	function := strings.Replace(misfitsScript, "export ", "", 1)
	return browser.Eval[[]string](p, "("+function+")(%s, %s, %s)", p.Device.Width, p.Device.Height, firstScreen)
}

func TestEveryPageFitsEveryScreenInEveryLanguage(t *testing.T) {
	for _, language := range []string{"en", "it", "fr"} {
		t.Run(language, func(t *testing.T) {
			eachScene(t, language, func(t *testing.T, p *browser.Page, scene scene) {
				browser.WaitValue(p, language, "document.documentElement.lang")
				for _, text := range openToTranslation(p) {
					t.Errorf("%q lacks translate=\"no\"", text)
				}
				for _, screen := range screens {
					screen.ReducedMotion = true
					p.Use(screen.In(language))
					for _, misfit := range misfits(p, scene.firstScreen) {
						t.Errorf("%s: %s", size(screen), misfit)
					}
					p.Screenshot(scene.name + "-" + size(screen) + "-" + language)
				}
			})
		})
	}
}

func TestTheMeasureOfFitNoticesEachKindOfMisfit(t *testing.T) {
	p := browser.New(t, "visitor", browser.Phone)
	p.Run(`document.write(%s)`, `<meta name="viewport" content="width=device-width">
		<button id="cramped" style="width: 40px; height: 20px; white-space: nowrap">Too many words</button>
		<p id="narrow" style="width: 30px; overflow-wrap: anywhere">Abandonner</p>
		<div id="wide" style="width: 400px; height: 700px"></div>
		<input id="small" style="font-size: 15px">
		<p id="low">Below the first screen</p>`)
	found := strings.Join(misfits(p, "#low"), "\n")
	for _, want := range []string{
		"the page scrolls sideways", "#cramped spills", "#narrow breaks a word", "#wide sticks out", "#low is not on the first screen",
		"#small has text under 16 px",
	} {
		if !strings.Contains(found, want) {
			t.Errorf("%q is not among:\n%s", want, found)
		}
	}
}
