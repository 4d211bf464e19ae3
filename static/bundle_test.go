package static

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestABundleHoldsOnlyWhatNoOtherFileImports(t *testing.T) {
	a := New(map[string][]byte{
		"js/room/main.js": []byte("import { own as mine } from \"../x/own.js\";\nimport { both } from \"../x/both.js\";\nmine(both);"),
		"js/x/own.js":     []byte("/** @type {import(\"./own.js\").T} */\nexport const own = () => import(\"./lazy.js\");"),
		"js/x/lazy.js":    []byte("import { both } from \"./both.js\";"),
		"js/x/both.js":    []byte("export const both = 1;"),
	})
	if got, want := a.Imports("js/room/main.js"), []string{"js/x/both.js"}; !slices.Equal(got, want) {
		t.Errorf("the bundle imports %v, want %v", got, want)
	}
	code := string(a.Source("js/room/main.js"))
	for _, want := range []string{`const own = () => import("../../js/x/lazy.js");`, "return {own};", "const { own: mine } = $1;"} {
		if !strings.Contains(code, want) {
			t.Errorf("the bundle lacks %s:\n%s", want, code)
		}
	}
}

func TestBundledModulesKeepToTheFormsThatTheBundlerKnows(t *testing.T) {
	a := New(nil)
	unknown := regexp.MustCompile(`(?m)^(export\b|import [^*]|await\b).*|.*import\.meta.*`)
	variable := regexp.MustCompile(`(?m)^const \{[^}]*\} = (\$\d+);`)
	for _, script := range bundled {
		code := string(a.Source(script))
		for _, line := range unknown.FindAllString(code, -1) {
			t.Errorf("%s cannot bundle %s", script, line)
		}
		for _, use := range variable.FindAllStringSubmatchIndex(code, -1) {
			before, name := code[:use[0]], code[use[2]:use[3]]
			if !strings.Contains(before, "const "+name+" =") && !strings.Contains(before, "as "+name+" from") {
				t.Errorf("%s has an import cycle at %s", script, code[use[0]:use[1]])
			}
		}
	}
}
