package party

import (
	"crypto/rand"
	"strings"
)

// A rejoin code is read aloud in a noisy room, so it is short, and has no
// vowels to spell words with. The limit on wrong guesses makes up for that.
const (
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	codeLength  = 6
)

// newSecret returns the secret that a type of command issues, or "".
func newSecret(command string) string {
	switch command {
	case "code":
		return newCode()
	case "key":
		return newKey()
	}
	return ""
}

func newKey() string { return strings.ToLower(rand.Text()) }

func newCode() string {
	var code []byte
	for len(code) < codeLength {
		code = append(code, strings.Map(func(r rune) rune {
			if strings.ContainsRune(codeLetters, r) {
				return r
			}
			return -1
		}, rand.Text())...)
	}
	return string(code[:codeLength])
}
