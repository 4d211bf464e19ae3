package text

import (
	"strings"
	"testing"
)

func filled(template string, pairs ...any) string {
	var sentence strings.Builder
	for _, part := range English.expand(nil, template, paramsOf(pairs)) {
		sentence.WriteString(part.Text)
	}
	return sentence.String()
}

func TestTemplates(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{filled("{name} won", "name", "Ada"), "Ada won"},
		{filled("{name} won", "name", "{name|x}"), "{name|x} won"},
		{filled("{n} {n|1=rock|rocks}", "n", 1), "1 rock"},
		{filled("{n} {n|1=rock|rocks}", "n", 2), "2 rocks"},
		{filled("{n|0=none|1=one|{n} in all}.", "n", 7), "7 in all."},
		{filled("{side|e=elephant|r=rhino}", "side", "r"), "rhino"},
		{filled("{a|1={b|1=x|y}|z}", "a", 1, "b", 2), "y"},
		{filled("{n|1=one|so n = many}", "n", 2), "so n = many"},
		{filled("an open { brace"), "an open { brace"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func FuzzTemplate(f *testing.F) {
	f.Add("{n|1=one|{n} in all}", "2")
	f.Fuzz(func(t *testing.T, template, value string) {
		if got := filled(template, "n", value); !strings.Contains(template, "{") && got != template {
			t.Errorf("%q became %q", template, got)
		}
		if got := filled("{n}", "n", value); got != value {
			t.Errorf("the value %q became %q", value, got)
		}
	})
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		cookie, header string
		want           Lang
	}{
		{"", "", English},
		{"", "it-IT,it;q=0.9,en;q=0.8", Italian},
		{"", "de-CH,de;q=0.9,fr;q=0.8", French},
		{"", "ja", English},
		{"", ";;;=", English},
		{"fr", "it", French},
		{"xx", "it", Italian},
	} {
		if got := Match(c.cookie, c.header); got != c.want {
			t.Errorf("Match(%q, %q) = %s, want %s", c.cookie, c.header, got, c.want)
		}
	}
}
