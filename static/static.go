// Package static owns the files that pages load: scripts, style sheets and
// art. They are embedded in the binary, and served small and for good under a
// hash of their contents.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/js"
	"github.com/tdewolff/minify/v2/svg"
)

//go:embed js css art
var embedded embed.FS

// Assets is the embedded files, and any generated ones, ready to serve.
// It is safe for concurrent use.
type Assets struct {
	hash  string
	files map[string]*file

	mu     sync.Mutex
	joined map[string]*file // guarded by mu
}

// file does its costly work at its first request, which keeps start-up quick.
type file struct {
	source  []byte
	plain   func() []byte
	gzipped func() []byte
	imports func() []string
}

func newFile(plain func() []byte) *file {
	f := &file{plain: sync.OnceValue(plain)}
	f.gzipped = sync.OnceValue(func() []byte { return compress(f.plain()) })
	return f
}

// New gathers the embedded files and the generated ones, given by name.
func New(generated map[string][]byte) *Assets {
	sources := map[string][]byte{}
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sources[name], err = embedded.ReadFile(name)
		}
		return err
	})
	maps.Copy(sources, generated)
	for _, script := range bundled {
		sources[script] = bundle(sources, script)
	}

	a := &Assets{files: map[string]*file{}, joined: map[string]*file{}}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		f := newFile(func() []byte { return shrink(name, sources[name]) })
		f.source = sources[name]
		f.imports = sync.OnceValue(func() []string { return a.importsOf(name, []string{name})[1:] })
		a.files[name] = f
		_, _ = fmt.Fprintf(sum, "%s %d %s", name, len(f.source), f.source)
	}
	a.hash = hex.EncodeToString(sum.Sum(nil)[:5])
	return a
}

// Hash changes whenever any file does.
func (a *Assets) Hash() string { return a.hash }

// Source is a file before it is minified, or nil if there is none of that name.
func (a *Assets) Source(name string) []byte {
	if f := a.files[name]; f != nil {
		return f.source
	}
	return nil
}

// Imports lists the modules that a module loads before it runs, however deep,
// so that a page can ask for them all at once. The caller must not change it.
func (a *Assets) Imports(module string) []string {
	if f := a.files[module]; f != nil {
		return f.imports()
	}
	return nil
}

// eagerImport is an import, or an export from another module.
var eagerImport = newStatement("port ", `(import|export)\s(?:[^;"'()]*?\sfrom\s)?"(\.[^"]+)"`)

func (a *Assets) importsOf(module string, found []string) []string {
	for _, address := range eagerImport.addresses(a.Source(module)) {
		if name := resolve(module, address); !slices.Contains(found, name) {
			found = a.importsOf(name, append(found, name))
		}
	}
	return found
}

// contentTypes names no charset, since headers are a tenth of a page's weight: a
// module is always UTF-8, and a style sheet takes the charset of its page.
var contentTypes = map[string]string{
	".js":  "text/javascript",
	".css": "text/css",
	".svg": "image/svg+xml",
	".png": "image/png",
}

// ServeHTTP answers a request for /s/HASH/NAME.
func (a *Assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	hash, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/s/"), "/")
	f := a.files[name]
	if f == nil {
		f = a.joinedFile(name)
	}
	if f == nil {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Vary", "Accept-Encoding")
	if hash == a.hash {
		header.Set("Cache-Control", "max-age=31536000, immutable")
	} else {
		// A page that was opened before an upgrade still gets an answer, but nobody keeps it.
		header.Set("Cache-Control", "no-store")
	}
	body := f.plain()
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(f.gzipped()) < len(body) {
		header.Set("Content-Encoding", "gzip")
		body = f.gzipped()
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // A client that left needs no more.
}

// shrink drops comments and white space. A file that the minifier cannot read
// is served as it is.
func shrink(name string, source []byte) []byte {
	small, err := minified(name, source)
	if err != nil {
		return source
	}
	return small
}

func minified(name string, source []byte) ([]byte, error) {
	var minifier minify.Minifier
	switch path.Ext(name) {
	case ".js":
		minifier = &js.Minifier{Version: 2020}
	case ".css":
		minifier = &css.Minifier{}
	case ".svg":
		minifier = &svg.Minifier{}
	default:
		return source, nil
	}
	var small bytes.Buffer
	// The minifier works in place on what it reads.
	err := minifier.Minify(minify.New(), &small, bytes.NewReader(bytes.Clone(source)), nil)
	return small.Bytes(), err
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	// The level is valid, and a buffer takes every write.
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
