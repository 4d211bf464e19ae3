package static

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"testing"
)

func get(a *Assets, target, encoding string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, target, nil)
	request.Header.Set("Accept-Encoding", encoding)
	response := httptest.NewRecorder()
	a.ServeHTTP(response, request)
	return response
}

func TestAssetsAreGzippedAndKeptForGood(t *testing.T) {
	a := New(nil)
	target := "/s/" + a.Hash() + "/js/text.js"
	packed, plain := get(a, target, "gzip, deflate"), get(a, target, "")
	if !strings.Contains(packed.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("headers: %v", packed.Header())
	}
	reader, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(reader); err != nil || string(unpacked) != plain.Body.String() {
		t.Errorf("the gzipped file differs from the plain one: %v", err)
	}
}

func TestAnotherBuildsAddressIsServedButNotKept(t *testing.T) {
	a := New(nil)
	if got := get(a, "/s/older/js/text.js", ""); got.Code != http.StatusOK || got.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("got %d %v", got.Code, got.Header())
	}
	if got := get(a, "/s/"+a.Hash()+"/static.go", ""); got.Code != http.StatusNotFound {
		t.Errorf("a file that is no asset got %d", got.Code)
	}
}

func TestHashFollowsGeneratedFiles(t *testing.T) {
	if New(map[string][]byte{"a.js": []byte("1")}).Hash() == New(map[string][]byte{"a.js": []byte("2")}).Hash() {
		t.Error("the hash did not change")
	}
}

func TestImportsAreFollowedButNotLazyOnes(t *testing.T) {
	a := New(map[string][]byte{
		"x/page.js": []byte("import {\n  a,\n} from \"./a.js\";\nimport(\"./lazy.js\");"),
		"x/a.js":    []byte("import \"../y/b.js\";\nimport { p } from \"./page.js\";"),
	})
	if got, want := a.Imports("x/page.js"), []string{"x/a.js", "y/b.js"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryFileCanBeServed(t *testing.T) {
	a := New(nil)
	for name, f := range a.files {
		if contentTypes[path.Ext(name)] == "" {
			t.Errorf("%s has no content type", name)
		}
		if _, err := minified(name, f.source); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		for _, imported := range a.Imports(name) {
			if a.files[imported] == nil {
				t.Errorf("%s needs %s, which is missing", name, imported)
			}
		}
	}
}

func TestJoinedFilesAreServedAsOne(t *testing.T) {
	a := New(map[string][]byte{"x/a.css": []byte("a { top: 0 }"), "x/b.css": []byte("b { top: 0 }")})
	if got := get(a, "/s/"+a.Hash()+"/"+Join([]string{"x/b.css", "x/a.css", "x/b.css"}), "").Body.String(); got != "b{top:0}\na{top:0}\n" {
		t.Errorf("got %q", got)
	}
	for _, name := range []string{"x/a,c.css", "x/a,a.css", "x/a,.css", ""} {
		if got := get(a, "/s/"+a.Hash()+"/"+name, "").Code; got != http.StatusNotFound {
			t.Errorf("%q got %d", name, got)
		}
	}
}
