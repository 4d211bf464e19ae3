package game

import (
	"regexp"
	"slices"
	"strings"
)

const (
	quotes = "\"'“”„‘’«»"
	// openers may start a value under any label.
	openers = quotes + "`‹›「『《‚"
	blank   = `[\s\pZ\p{Cf}]`

	maxTags     = 100
	maxTagBytes = 2000
)

var (
	tagName  = regexp.MustCompile(`^\pL[\pL\pN_]*$`)
	tagStart = regexp.MustCompile(`^\[` + blank + `*(\pL[\pL\pN_]*)` + blank + `*[:=]?` + blank + `*`)
	// tagValues are tried in order: the exact form first, then what people type.
	tagValues = []*regexp.Regexp{
		regexp.MustCompile(`^"((?:[^"\\]|\\.)*)"` + blank + `*\]`),
		regexp.MustCompile(`^[` + quotes + `]` + blank + `*(.*?)` + blank + `*[` + quotes + `]` + blank + `*\]`),
		regexp.MustCompile(`^[` + quotes + `]?([^\]]*?)` + blank + `*\]`),
	}
	tagUnescapes = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	// bareTag is a tag typed without brackets, such as "Rules: oneExit".
	bareTag = regexp.MustCompile(`(?i)^` + blank + `*(elephants|rhinos|date|rules|position|result|termination)` +
		blank + `*(?:[:=]` + blank + `*[` + quotes + `]?|[` + quotes + `])(.*?)[` + quotes + `]?` + blank + `*$`)
)

func knownTag(name string) bool {
	return slices.Contains([]string{"elephants", "rhinos", "date", "rules", "position", "result"}, strings.ToLower(name))
}

// headsGame reports whether a tag, named in lower case, shows that the moves after it are another game's.
func headsGame(name string) bool {
	return slices.Contains([]string{"elephants", "rhinos", "date", "event"}, name)
}

// cutTag reads the tag with which text starts.
func cutTag(text string) (name, value, rest string, err error) {
	if start := tagStart.FindStringSubmatch(text); start != nil {
		name, rest = start[1], text[len(start[0]):]
		for _, form := range tagValues {
			if found := form.FindStringSubmatch(rest[:min(len(rest), maxTagBytes)]); found != nil {
				return name, tagUnescapes.Replace(found[1]), rest[len(found[0]):], nil
			}
		}
	}
	return "", "", "", fault("record_tag", "max", maxTagBytes)
}

// setTag stores a tag. Result is not set here, since the moves have their say in it.
func (r *Record) setTag(name, value string) (err error) {
	notation := strings.Trim(plain(value), quotes+" ")
	switch strings.ToLower(name) {
	case "elephants":
		r.Elephants = oneLine(value)
	case "rhinos":
		r.Rhinos = oneLine(value)
	case "date":
		r.Date = oneLine(value)
	case "rules":
		r.Rules, err = ParseRules(notation)
	case "position":
		if notation != "" {
			r.Start, err = ParsePosition(notation)
		}
	default:
		return r.setOtherTag(name, value, notation)
	}
	return err
}

// setOtherTag refuses what is plainly a misspelt Position tag:
// passing over it would replay a different game.
func (r *Record) setOtherTag(name, value, notation string) error {
	if _, err := ParsePosition(notation); err == nil {
		return fault("record_tag_name", "name", excerpt(name), "meant", "Position")
	}
	if value == "" {
		return nil
	}
	if r.Tags == nil {
		r.Tags = map[string]string{}
	}
	r.Tags[name] = oneLine(value)
	return nil
}

var resultForm = regexp.MustCompile(`^(1/2|½|0[.,]5|1|0) *[-:] *(1/2|½|0[.,]5|1|0)`)

// cutResult reads the result with which a plain text starts. Its length is 0 when there is none.
func cutResult(text string) (result Result, length int) {
	found := resultForm.FindStringSubmatch(text)
	if found == nil {
		return Unfinished, 0
	}
	switch elephants, rhinos := found[1], found[2]; {
	case elephants == "1" && rhinos == "0":
		return ElephantsWin, len(found[0])
	case elephants == "0" && rhinos == "1":
		return RhinosWin, len(found[0])
	case len(elephants) > 1 && len(rhinos) > 1:
		return Drawn, len(found[0])
	}
	return Unfinished, 0
}

func parseResultTag(value string) (Result, error) {
	text := strings.Trim(plain(value), quotes+" ")
	result, length := cutResult(text)
	if length == 0 && strings.Trim(text, "*?-") != "" {
		return Unfinished, fault("record_result", "text", excerpt(text))
	}
	return result, nil
}
