package text

import "strings"

// Part is a run of a text: the catalogue's own words, or a parameter's value.
type Part struct {
	Text  string
	Param bool
}

// expand appends the parts of a template. "{name}" is a parameter, and
// "{n|0=no rock|one={n} rock|{n} rocks}" a choice. The first option is taken whose
// label is the parameter's value or its plural category, and the option without
// a label is the default. A value is never read as a template.
// static/js/text.js reads the same form.
func (l Lang) expand(parts []Part, template string, params map[string]string) []Part {
	for template != "" {
		words, fields, rest := nextPlaceholder(template)
		if words != "" {
			parts = append(parts, Part{Text: words})
		}
		switch {
		case len(fields) == 1:
			parts = append(parts, Part{Text: params[fields[0]], Param: true})
		case len(fields) > 1:
			parts = l.expand(parts, l.choose(fields[1:], params[fields[0]]), params)
		}
		template = rest
	}
	return parts
}

// nextPlaceholder cuts a template around its first placeholder, whose fields
// are split at the bars. With no whole placeholder, it is all words.
func nextPlaceholder(template string) (words string, fields []string, rest string) {
	open := strings.IndexByte(template, '{')
	if open < 0 {
		return template, nil, ""
	}
	depth, start := 0, open+1
	for i := open; i < len(template); i++ {
		switch c := template[i]; {
		case c == '{':
			depth++
		case c == '|' && depth == 1:
			fields, start = append(fields, template[start:i]), i+1
		case c == '}':
			if depth--; depth == 0 {
				return template[:open], append(fields, template[start:i]), template[i+1:]
			}
		}
	}
	return template, nil, ""
}

func (l Lang) choose(options []string, value string) string {
	for _, option := range options {
		label, words, labelled := strings.Cut(option, "=")
		if !labelled || strings.ContainsAny(label, " {") {
			return option
		}
		if label == value || l.inCategory(value, label) {
			return words
		}
	}
	return ""
}
