package e2e

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"siam/e2e/internal/browser"
	"siam/views/text"
)

var project = os.DirFS("..")

// standIns points imports of Node's modules at testdata/node. An import map would not reach into a worker.
var standIns = strings.NewReplacer(
	`"node:test"`, `"/e2e/testdata/node/test.js"`,
	`"node:assert/strict"`, `"/e2e/testdata/node/assert.js"`,
	`"node:fs"`, `"/e2e/testdata/node/fs.js"`,
)

// openSource opens an empty page that can import the project's files, and the catalogue's modules.
func openSource(t *testing.T) *browser.Page {
	t.Helper()
	modules := text.Modules()
	files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`)
			return
		}
		source, found := modules[strings.TrimPrefix(r.URL.Path, "/static/")]
		if !found {
			var err error
			if source, err = fs.ReadFile(project, r.URL.Path[1:]); err != nil {
				http.NotFound(w, r)
				return
			}
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(r.URL.Path)))
		_, _ = standIns.WriteString(w, string(source))
	}))
	t.Cleanup(files.Close)
	page := browser.New(t, "the scripts", browser.Desktop)
	page.Go(files.URL)
	return page
}

type scriptResult struct{ Name, Failure string }

// runScript runs a file of unit tests in a worker, where it has its own modules and globals, and no document.
func runScript(t *testing.T, page *browser.Page, file string) []scriptResult {
	t.Helper()
	results := browser.Eval[[]scriptResult](page, `new Promise((resolve) => {
		const worker = new Worker("/e2e/testdata/node/worker.js?/" + %s, { type: "module" });
		const finish = (results) => { worker.terminate(); resolve(results.map((r) => ({ Name: r.name, Failure: r.failure }))); };
		worker.onmessage = ({ data }) => finish(data);
		worker.onerror = ({ message }) => finish([{ name: "the worker runs", failure: message ?? "it did not load" }]);
	})`, file)
	if len(results) == 0 {
		t.Errorf("%s has no tests", file)
	}
	return results
}

func TestTheScriptsUnitTestsPass(t *testing.T) {
	t.Parallel()
	files, err := fs.Glob(project, "static/test/*.test.js")
	if err != nil || len(files) == 0 {
		t.Fatalf("no tests found in static/test: %v", err)
	}
	page := openSource(t)
	for _, file := range files {
		for _, result := range runScript(t, page, file) {
			t.Run(strings.TrimSuffix(path.Base(file), ".test.js")+"/"+result.Name, func(t *testing.T) {
				if result.Failure != "" {
					t.Error(result.Failure)
				}
			})
		}
	}
}

func TestTheScriptsUnitTestsCanFail(t *testing.T) {
	t.Parallel()
	for _, result := range runScript(t, openSource(t), "e2e/testdata/node/failing.js") {
		if !strings.Contains(result.Failure, "failing.js") || result.Name == "the file loads" {
			t.Errorf("%q should fail in its own body, and gave %q", result.Name, result.Failure)
		}
	}
}

func TestTheScriptsCountAsTheServerDoes(t *testing.T) {
	t.Parallel()
	page := openSource(t)
	counts := []string{"", "x", "-1", "0", "0.5", "½", "1", "1.0", "1.5", "1½", "2", "2½", "11", "21", "101", "1000000", "10000001"}
	for _, lang := range text.Languages() {
		want := map[string]string{}
		for _, n := range counts {
			want[n] = fmt.Sprint(lang.T("party.points", "n", n), lang.T("party.more", "n", n))
		}
		got := browser.Eval[map[string]string](page, `(async () => {
			const { t } = await import("/static/js/text.js");
			await import("/static/text/" + %s + "/party.js");
			return Object.fromEntries(%s.map((n) => [n, t("party.points", { n }) + t("party.more", { n })]));
		})()`, lang.String(), counts)
		for _, n := range slices.Sorted(maps.Keys(want)) {
			if got[n] != want[n] {
				t.Errorf("in %s the scripts say %q, and the server %q", lang, got[n], want[n])
			}
		}
	}
}
