package views

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a-h/templ"
)

func htmlOf(t *testing.T, component templ.Component) string {
	t.Helper()
	var html strings.Builder
	if err := component.Render(t.Context(), &html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestLayoutFollowsTheGuestsChoicesAndTheBase(t *testing.T) {
	request := httptest.NewRequest(http.MethodGet, "/rules", nil)
	request.Header.Set("Cookie", "siam_lang=it; siam_theme=dark")
	html := htmlOf(t, Layout(NewPage(request, "/siam", "https://example.org"), Head{Script: "js/api.js"}))
	for _, want := range []string{`lang="it"`, `data-theme="dark"`, `content="https://example.org/siam/rules"`, `/js/text.js"`, `/text/it/net.js"`} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if all, based := strings.Count(html, `="/`), strings.Count(html, `="/siam/`); all != based {
		t.Errorf("only %d of %d addresses honour the base", based, all)
	}
}
