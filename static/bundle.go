package static

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// bundled lists the page scripts that are served in one file with the modules
// that they import, which spares each module's headers and compresses better.
var bundled = []string{"js/room/main.js"}

// The forms of import and export that a bundled module may use. It may not be part of an import cycle.
var (
	bundleImport = newStatement("import ", `import (?:(\{[^}]*\}) from )?"(\.[^"]+)";`)
	bundleExport = newStatement("export ", `export ((?:const|class|function|async function) (\w+))`)
	// A star earlier in the line marks the import as a JSDoc type.
	lazyImport = newStatement("import(", "([^*\n]*\\bimport\\([\"`])(\\.[^\"`$]+\\.js)")
)

// bundler writes one script's bundle. Each module becomes a function that returns its exports.
type bundler struct {
	sources map[string][]byte
	script  string
	// apart holds the modules that stay files of their own: a browser must run a module only
	// once, and other files import these by their address.
	apart   []string
	written []string
	code    strings.Builder
}

func bundle(sources map[string][]byte, script string) []byte {
	b := bundler{sources: sources, script: script}
	b.keepApart("js/text.js") // The catalogue's modules import it.
	b.keepApart("js/link.js") // It reads its own address.
	for _, module := range b.reach(script, nil) {
		for _, address := range lazyImport.addresses(sources[module]) {
			b.keepApart(resolve(module, address))
		}
	}
	b.write(script)
	return []byte(b.code.String())
}

func resolve(module, address string) string { return path.Join(path.Dir(module), address) }

func (b *bundler) keepApart(module string) { b.apart = b.reach(module, b.apart) }

// reach adds a module to found, with all that it can load, at once or later.
func (b *bundler) reach(module string, found []string) []string {
	if slices.Contains(found, module) {
		return found
	}
	found = append(found, module)
	for _, form := range []statement{bundleImport, lazyImport} {
		for _, address := range form.addresses(b.sources[module]) {
			found = b.reach(resolve(module, address), found)
		}
	}
	return found
}

// address is how the bundle names a module that stays apart.
func (b *bundler) address(module string) string {
	return strings.Repeat("../", strings.Count(b.script, "/")) + module
}

// write adds a module after those that it imports, and returns the variable that holds its exports.
func (b *bundler) write(module string) string {
	if i := slices.Index(b.written, module); i >= 0 {
		return fmt.Sprint("$", i)
	}
	variable := fmt.Sprint("$", len(b.written))
	b.written = append(b.written, module)
	if slices.Contains(b.apart, module) {
		fmt.Fprintf(&b.code, "import * as %s from %q;\n", variable, b.address(module))
		return variable
	}

	body := bundleImport.replace(string(b.sources[module]), func(names, address string) string {
		exports := b.write(resolve(module, address))
		if names == "" {
			return ""
		}
		return "const " + strings.ReplaceAll(names, " as ", ": ") + " = " + exports + ";"
	})
	body = lazyImport.replace(body, func(call, address string) string { return call + b.address(resolve(module, address)) })
	var exports []string
	body = bundleExport.replace(body, func(declaration, name string) string {
		exports = append(exports, name)
		return declaration
	})
	fmt.Fprintf(&b.code, "const %s = (() => {\n%s\nreturn {%s};\n})();\n", variable, body, strings.Join(exports, ", "))
	return variable
}
