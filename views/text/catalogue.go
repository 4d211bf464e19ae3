package text

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"
)

//go:embed en it fr
var files embed.FS

// areas maps an area's name to its templates by key.
type areas map[string]map[string]string

var catalogue = sync.OnceValue(func() (all [langCount]areas) {
	for _, lang := range Languages() {
		var err error
		if all[lang], err = readAreas(lang); err != nil {
			panic(err) // The files are embedded, and every test of this package reads them.
		}
	}
	return all
})

func readAreas(lang Lang) (areas, error) {
	paths, err := fs.Glob(files, lang.String()+"/*.json")
	if err != nil {
		return nil, err
	}
	read := areas{}
	for _, path := range paths {
		data, err := files.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var templates map[string]string
		if err := json.Unmarshal(data, &templates); err != nil {
			return nil, fmt.Errorf("text: %s: %w", path, err)
		}
		read[strings.TrimSuffix(strings.TrimPrefix(path, lang.String()+"/"), ".json")] = templates
	}
	return read, nil
}

// template falls back on the key itself, which is more use on a page than a gap.
func (l Lang) template(key string) string {
	area, _, _ := strings.Cut(key, ".")
	if template, ok := catalogue()[l][area][key]; ok {
		return template
	}
	return key
}

// Has reports whether the catalogue holds key.
func Has(key string) bool { return English.template(key) != key }

// T is the text for key, given its parameters as name, value, name, value.
func (l Lang) T(key string, pairs ...any) string { return l.Format(key, paramsOf(pairs)) }

// Format is the text for key, given its parameters by name.
func (l Lang) Format(key string, params map[string]string) string {
	template := l.template(key)
	if !strings.Contains(template, "{") {
		return template
	}
	var sentence strings.Builder
	for _, part := range l.expand(nil, template, params) {
		sentence.WriteString(part.Text)
	}
	return sentence.String()
}

// Parts is T in pieces, for a page that isolates names from the words around them.
func (l Lang) Parts(key string, pairs ...any) []Part {
	return l.expand(nil, l.template(key), paramsOf(pairs))
}

func paramsOf(pairs []any) map[string]string {
	if len(pairs) == 0 {
		return nil
	}
	params := make(map[string]string, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		params[fmt.Sprint(pairs[i])] = fmt.Sprint(pairs[i+1])
	}
	return params
}

// Modules is the catalogue as scripts get it: for each language and area, a
// JavaScript module named text/LANGUAGE/AREA.js that hands its texts to js/text.js.
// Several of them, end to end, are still one module.
func Modules() map[string][]byte {
	modules := map[string][]byte{}
	for _, lang := range Languages() {
		for area, templates := range catalogue()[lang] {
			data, _ := json.Marshal(templates) // A map of strings always encodes.
			modules["text/"+lang.String()+"/"+area+".js"] = fmt.Appendf(nil, `import{addTexts as $%s}from"../../js/text.js";$%[1]s(%s,"%s");`, area, data, lang)
		}
	}
	return modules
}
