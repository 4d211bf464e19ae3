package game

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// String is r as a record's Rules tag has it, such as
// "oneExit entryPush blocked=c1,c5 blockedPlies=4". The standard game is "".
func (r Rules) String() string {
	var words []string
	if r.OneExit {
		words = append(words, "oneExit")
	}
	if r.EntryPush {
		words = append(words, "entryPush")
	}
	if r.Blocked != 0 {
		words = append(words, "blocked="+r.Blocked.String())
	}
	if r.BlockedPlies != 0 {
		words = append(words, "blockedPlies="+strconv.Itoa(r.BlockedPlies))
	}
	return strings.Join(words, " ")
}

var (
	spacedEquals = regexp.MustCompile(`[\s\pZ]*=[\s\pZ]*`)
	cellLike     = regexp.MustCompile(`^[a-zA-Z][0-9]+$`)
)

// ParseRules reads what String writes, in either case, with spaces, commas or
// semicolons between the words. The name of a preset stands for its rules.
func ParseRules(text string) (Rules, error) {
	words := strings.FieldsFunc(spacedEquals.ReplaceAllString(text, "="), func(c rune) bool {
		return unicode.IsSpace(c) || c == ',' || c == ';'
	})
	var r Rules
	inCells := false
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		if inCells && cellLike.MatchString(word) {
			name, value = "blocked", word
		}
		if err := r.set(name, value); err != nil {
			return Rules{}, err
		}
		inCells = strings.EqualFold(name, "blocked")
	}
	if err := r.check(); err != nil {
		return Rules{}, err
	}
	return r, nil
}

// set applies one word of a Rules tag.
func (r *Rules) set(name, value string) (err error) {
	switch strings.ToLower(name) {
	case "oneexit":
		r.OneExit, err = parseSwitch(name, value)
	case "entrypush":
		r.EntryPush, err = parseSwitch(name, value)
	case "blocked":
		if value == "" {
			return fault("blocked_list")
		}
		err = r.block(value)
	case "blockedplies":
		if r.BlockedPlies, err = strconv.Atoi(value); err != nil {
			return fault("blocked_plies", "text", excerpt(value))
		}
	default:
		presets := Presets()
		i := slices.IndexFunc(presets, func(p Preset) bool { return strings.EqualFold(p.Name, name) })
		if i < 0 || value != "" {
			return fault("unknown_rule", "name", excerpt(name))
		}
		preset := presets[i].Rules
		r.Blocked |= preset.Blocked
		r.BlockedPlies = max(r.BlockedPlies, preset.BlockedPlies)
		r.EntryPush = r.EntryPush || preset.EntryPush
	}
	return err
}

func (r *Rules) block(names ...string) error {
	for _, name := range names {
		cell, err := ParseCell(name)
		if err != nil {
			return err
		}
		r.Blocked |= CellsOf(cell)
	}
	return nil
}

func parseSwitch(name, value string) (bool, error) {
	switch strings.ToLower(value) {
	case "", "true":
		return true, nil
	case "false":
		return false, nil
	}
	return false, fault("rule_switch", "name", name)
}

// MarshalJSON writes the variants that are set, so the standard game is {}.
func (r Rules) MarshalJSON() ([]byte, error) {
	// A []Cell would be taken for bytes by some encoders.
	var blocked []string
	for _, c := range r.Blocked.List() {
		blocked = append(blocked, c.String())
	}
	return json.Marshal(struct {
		Blocked      []string `json:"blocked,omitempty"`
		BlockedPlies int      `json:"blockedPlies,omitempty"`
		OneExit      bool     `json:"oneExit,omitempty"`
		EntryPush    bool     `json:"entryPush,omitempty"`
	}{blocked, r.BlockedPlies, r.OneExit, r.EntryPush})
}

// UnmarshalJSON refuses a rule that it doesn't know, since ignoring one would
// start a different game from the one asked for.
func (r *Rules) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) != nil {
		return fault("rules_object")
	}
	var read Rules
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if err := read.setJSON(name, fields[name]); err != nil {
			return err
		}
	}
	if err := read.check(); err != nil {
		return err
	}
	*r = read
	return nil
}

func (r *Rules) setJSON(name string, value json.RawMessage) error {
	decode := func(dst any, otherwise *Fault) error {
		if json.Unmarshal(value, dst) != nil {
			return otherwise
		}
		return nil
	}
	switch strings.ToLower(name) {
	case "oneexit":
		return decode(&r.OneExit, fault("rule_switch", "name", name))
	case "entrypush":
		return decode(&r.EntryPush, fault("rule_switch", "name", name))
	case "blockedplies":
		return decode(&r.BlockedPlies, fault("blocked_plies", "text", excerpt(string(value))))
	case "blocked":
		var names []string
		if err := decode(&names, fault("blocked_list")); err != nil {
			return err
		}
		return r.block(names...)
	}
	return fault("unknown_rule", "name", excerpt(name))
}
