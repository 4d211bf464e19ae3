package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp"

	"siam/e2e/internal/tools"
	"siam/e2e/internal/wait"
)

// Visible is a script function that lists the rendered elements matching a selector.
const Visible = `(s => [...document.querySelectorAll(s)].filter(e => e.checkVisibility({visibilityProperty: true})))`

// poll evaluates a script until done accepts its value. An error counts as "not
// yet", since the page may be between two documents.
func poll[T any](p *Page, what, script string, done func(T) bool) T {
	p.t.Helper()
	var value T
	var err error
	if !wait.Until(func() bool {
		value, err = try(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
		return err == nil && done(value)
	}) {
		if err == nil {
			err = fmt.Errorf("last saw %+v", value)
		}
		p.must("waiting for "+what, err)
	}
	return value
}

// WaitFor waits until an expression is truthy. It carries on through navigations.
func (p *Page) WaitFor(expression string, args ...any) {
	p.t.Helper()
	expression = fill(expression, args)
	poll(p, expression, "(async () => Boolean(await ("+expression+")))()", func(ok bool) bool { return ok })
}

// WaitValue waits until an expression has a value, and says what it had if it never does.
func WaitValue[T comparable](p *Page, want T, expression string, args ...any) {
	p.t.Helper()
	expression = fill(expression, args)
	poll(p, fmt.Sprintf("%s to be %v", expression, want), expression, func(got T) bool { return got == want })
}

// See waits until something that matches the selector is shown.
func (p *Page) See(selector string) {
	p.t.Helper()
	poll(p, selector+" to show", fill(Visible+"(%s).length", []any{selector}), func(n int) bool { return n > 0 })
}

// SeeNo waits until nothing that matches the selector is shown.
func (p *Page) SeeNo(selector string) {
	p.t.Helper()
	poll(p, selector+" to go", fill(Visible+"(%s).length", []any{selector}), func(n int) bool { return n == 0 })
}

// SeeText waits until what is shown of the selector's matches contains a text.
func (p *Page) SeeText(selector, text string) {
	p.t.Helper()
	poll(p, fmt.Sprintf("%q in %s", text, selector), textOf(selector), func(got string) bool { return strings.Contains(got, text) })
}

// Text waits for the selector to show, and returns the text of its matches, a line each.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	p.See(selector)
	return Eval[string](p, textOf(selector))
}

// Count is how many matches of the selector are shown now.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, Visible+"(%s).length", selector)
}

func textOf(selector string) string {
	return fill(Visible+`(%s).map(e => e.innerText ?? e.textContent).join("\n")`, []any{selector})
}

// Violations runs axe-core on the page as it stands, and describes each fault that it finds.
func (p *Page) Violations() []string {
	p.t.Helper()
	if !Eval[bool](p, `"axe" in window`) {
		source, err := tools.Axe()
		p.must("loading axe-core", err)
		p.Run(source + ";0")
	}
	// With preload, axe fetches style sheets in a way that the page's policy forbids.
	return Eval[[]string](p, `axe.run({preload: false, resultTypes: ["violations"]}).then(report =>
		report.violations.flatMap(v => v.nodes.map(n => v.id + " at " + n.target + ": " + n.failureSummary)))`)
}
