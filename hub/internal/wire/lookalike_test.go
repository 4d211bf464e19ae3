package wire

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

// unseen returns every character that Unicode calls a space, a format or ignorable, and the known blanks.
func unseen() []string {
	list := strings.Split("\u2800\ufffc\U0001d159\U00016fe4", "")
	for _, table := range []*unicode.RangeTable{unicode.Z, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point} {
		for _, span := range table.R16 {
			for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
				list = append(list, string(r))
			}
		}
		for _, span := range table.R32 {
			list = append(list, string(rune(span.Lo)), string(rune(span.Hi)))
		}
	}
	return list
}

func TestWhatCannotBeSeenMakesNoNameAndNoOtherName(t *testing.T) {
	for _, c := range unseen() {
		if name, err := CleanName(c + c); err == nil || FitName(c) != "" {
			t.Errorf("%+q is a name", name)
		}
		disguises := []string{"Ada" + c, c + "Ada"}
		if !strings.Contains(" \t\n\u2028\u2029", c) {
			disguises = append(disguises, "A"+c+"da")
		}
		for _, typed := range disguises {
			if name, err := CleanName(typed); err != nil || Distinct(name, []string{"Ada"}) != name+" (2)" {
				t.Errorf("%+q passes for another name than Ada (%v)", typed, err)
			}
		}
	}
}

func TestWhichNamesLookAlike(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Zoë", "Zoe\u0308"}:         true,
		{"Zoë", "Zoe\u034f\u0308"}:   true,
		{"Ada Bo", "Ada\u2800Bo"}:    true,
		{"Ada Bo", "ada \u200b bo"}:  true,
		{"Ada", "\u0410da"}:          true,
		{"Ada", "𝐀𝐝𝐚"}:               true,
		{"❤", "❤\ufe0f"}:             true,
		{"Ada (2)", "Ada\u200b (2)"}: true,
		{"Zoë", "Zoe"}:               false,
		{"Ann A", "Anna"}:            false,
		{"Вера", "Вова"}:             false,
		{"\ue000a", "a"}:             false,
		{"🐘", "🦏"}:                   false,
	} {
		if LookAlike(pair[0], pair[1]) != want || LookAlike(pair[1], pair[0]) != want {
			t.Errorf("%+q: want %v", pair, want)
		}
	}
}

func TestJoinersStayInEmojiAndPersian(t *testing.T) {
	for _, name := range []string{"👩\u200d🔬", "🏳\ufe0f\u200d🌈", "علی\u200cرضا"} {
		if got, err := CleanName(name); err != nil || Distinct(got, []string{name}) != name+" (2)" {
			t.Errorf("%+q becomes %+q (%v)", name, got, err)
		}
	}
}

func FuzzANumberedNameIsANameOfItsOwn(f *testing.F) {
	f.Add(strings.Repeat("\u200b", MaxName-3)+"Ada", "Ada (2)")
	f.Add(strings.Repeat("é", MaxName), "")
	f.Fuzz(func(t *testing.T, typed, other string) {
		name, err := CleanName(typed)
		if err != nil {
			return
		}
		got := Distinct(name, []string{name, other})
		if utf8.RuneCountInString(got) > MaxName || LookAlike(got, name) || LookAlike(got, other) || strings.HasPrefix(withoutUnseen(got, ""), "(") && !strings.Contains(name, "(") {
			t.Errorf("%+q beside %+q becomes %+q", name, other, got)
		}
	})
}
