package browser

import (
	"cmp"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

// Device is what a person browses with.
type Device struct {
	Width, Height int
	Touch         bool // a finger and a mobile viewport, not a mouse
	Dark          bool
	ReducedMotion bool
	Language      string // as in Accept-Language; English by default
}

// The usual devices.
var (
	Desktop = Device{Width: 1280, Height: 800}
	Phone   = Device{Width: 360, Height: 640, Touch: true}
)

// In returns the device set to a language, such as "it-IT".
func (d Device) In(language string) Device {
	d.Language = language
	return d
}

// Darkened returns the device set to its dark theme.
func (d Device) Darkened() Device {
	d.Dark = true
	return d
}

// Sized returns the device with another screen.
func (d Device) Sized(width, height int) Device {
	d.Width, d.Height = width, height
	return d
}

// Use changes the device, without reloading the page.
func (p *Page) Use(d Device) {
	p.t.Helper()
	p.Device = d
	scale, scheme, motion := 1.0, "light", "no-preference"
	if d.Touch {
		scale = 2
	}
	if d.Dark {
		scheme = "dark"
	}
	if d.ReducedMotion {
		motion = "reduce"
	}
	Call(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(d.Width), Height: int64(d.Height), DeviceScaleFactor: scale, Mobile: d.Touch})
	Call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: d.Touch})
	Call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: motion}}})
	Call(p, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{
		UserAgent: Eval[string](p, "navigator.userAgent"), AcceptLanguage: cmp.Or(d.Language, "en-GB")})
}

// EnlargeText sets the browser's text size, in percent of the usual.
func (p *Page) EnlargeText(percent int64) {
	p.t.Helper()
	Call(p, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &page.FontSizes{Standard: 16 * percent / 100, Fixed: 13 * percent / 100}})
}

// OnLoad runs a script before the page's own, in every page opened from now on.
func (p *Page) OnLoad(script string) {
	p.t.Helper()
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// DisableScripts stops pages from running theirs. The test's own still run.
func (p *Page) DisableScripts() {
	p.t.Helper()
	Call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// SetOffline takes the device off the network or puts it back, and the page is told.
func (p *Page) SetOffline(offline bool) {
	p.t.Helper()
	Call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}}})
	Call(p, network.OverrideNetworkState, network.OverrideNetworkStateParams{
		Offline: offline, DownloadThroughput: -1, UploadThroughput: -1})
}

// Sleep hides the tab and stops its scripts and timers, as a locked phone does.
func (p *Page) Sleep() {
	p.t.Helper()
	p.focus(false)
	Call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "frozen"})
}

// Wake undoes Sleep.
func (p *Page) Wake() {
	p.t.Helper()
	Call(p, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: "active"})
	p.focus(true)
}

// focus keeps the tab visible and focused, however many others are open.
func (p *Page) focus(on bool) {
	p.t.Helper()
	Call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: on})
}
