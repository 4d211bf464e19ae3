package static_test

import (
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"siam/static"
)

func tokens(t *testing.T) string {
	t.Helper()
	css, err := os.ReadFile("css/tokens.css")
	if err != nil {
		t.Fatal(err)
	}
	return string(css)
}

// themes reads the opaque colours of tokens.css: light, then dark.
func themes(t *testing.T) []map[string]string {
	t.Helper()
	colour := regexp.MustCompile(`--([a-z-]+): var\(--light, #([0-9a-f]{6})\) var\(--dark, #([0-9a-f]{6})\);`)
	light, dark := map[string]string{}, map[string]string{}
	for _, match := range colour.FindAllStringSubmatch(tokens(t), -1) {
		light[match[1]], dark[match[1]] = match[2], match[3]
	}
	return []map[string]string{light, dark}
}

// luminance is as WCAG defines it.
func luminance(t *testing.T, hex string) float64 {
	t.Helper()
	rgb, err := strconv.ParseUint(hex, 16, 24)
	if err != nil {
		t.Fatal(err)
	}
	sum := 0.0
	for i, weight := range []float64{0.0722, 0.7152, 0.2126} {
		channel := float64(rgb>>(8*i)&0xff) / 255
		if channel <= 0.04045 {
			sum += weight * channel / 12.92
		} else {
			sum += weight * math.Pow((channel+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func TestTextColoursMeetAA(t *testing.T) {
	pairs := [][2]string{{"on-accent", "accent"}, {"on-accent", "accent-hover"}, {"on-danger", "danger"}}
	for _, ink := range strings.Fields("ink ink-soft accent gold danger elephant rhino") {
		for _, ground := range strings.Fields("page surface sunken accent-soft gold-soft danger-soft") {
			pairs = append(pairs, [2]string{ink, ground})
		}
	}
	for i, theme := range themes(t) {
		for _, pair := range pairs {
			a, b := luminance(t, theme[pair[0]])+0.05, luminance(t, theme[pair[1]])+0.05
			if contrast := max(a, b) / min(a, b); contrast < 4.5 {
				t.Errorf("theme %d: %s on %s has contrast %.2f", i, pair[0], pair[1], contrast)
			}
		}
	}
}

func TestBothDarkThemesAgree(t *testing.T) {
	rules := regexp.MustCompile(`:root\S+ (\{.*\})`).FindAllStringSubmatch(tokens(t), -1)
	if len(rules) != 2 || rules[0][1] != rules[1][1] {
		t.Errorf("by the device and by choice: %q", rules)
	}
}

// Older browsers drop a custom property with nothing at all after its colon.
func TestTheServedThemeSwitchesKeepTheirSpace(t *testing.T) {
	response := httptest.NewRecorder()
	static.New(nil).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/s/any/css/tokens.css", nil))
	css := response.Body.String()
	if strings.Count(css, "--dark: ;") != 1 || strings.Count(css, "--light: ;") != 2 {
		t.Errorf("got %s", css)
	}
}
