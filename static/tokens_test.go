package static_test

import (
	"maps"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// themes reads the opaque colours of each rule in tokens.css: light, dark by the device, dark by choice.
func themes(t *testing.T) []map[string]string {
	t.Helper()
	css, err := os.ReadFile("css/tokens.css")
	if err != nil {
		t.Fatal(err)
	}
	colour := regexp.MustCompile(`--([a-z-]+): #([0-9a-f]{6});`)
	var themes []map[string]string
	for _, rule := range strings.Split(string(css), ":root")[1:] {
		theme := map[string]string{}
		for _, match := range colour.FindAllStringSubmatch(rule, -1) {
			theme[match[1]] = match[2]
		}
		themes = append(themes, theme)
	}
	if len(themes) != 3 {
		t.Fatalf("found %d themes, want 3", len(themes))
	}
	return themes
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
	if all := themes(t); !maps.Equal(all[1], all[2]) {
		t.Errorf("by the device: %v\nby choice: %v", all[1], all[2])
	}
}
