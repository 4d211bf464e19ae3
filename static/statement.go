package static

import (
	"regexp"
	"strings"
)

// statement finds one form of import or export in a script. Its pattern is tried only
// at the start of lines that hold its keyword, since a regexp is slow to search whole files.
type statement struct {
	keyword string
	pattern *regexp.Regexp // with two groups, the second for an address or a name
}

func newStatement(keyword, pattern string) statement {
	return statement{keyword, regexp.MustCompile("^" + pattern)}
}

// replace rewrites each match from its two groups.
func (s statement) replace(script string, with func(first, second string) string) string {
	var out strings.Builder
	out.Grow(len(script))
	for script != "" {
		if strings.Contains(firstLine(script), s.keyword) {
			if groups := s.pattern.FindStringSubmatch(script); groups != nil {
				out.WriteString(with(groups[1], groups[2]))
				script = script[len(groups[0]):]
			}
		}
		line := firstLine(script)
		out.WriteString(line)
		script = script[len(line):]
	}
	return out.String()
}

// addresses lists the second group of each match.
func (s statement) addresses(script []byte) (found []string) {
	s.replace(string(script), func(_, address string) string {
		found = append(found, address)
		return ""
	})
	return found
}

func firstLine(text string) string {
	for line := range strings.Lines(text) {
		return line
	}
	return ""
}
