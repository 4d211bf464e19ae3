package game

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// documentSignatures start the files of word processors and the like.
var documentSignatures = []string{`{\rtf`, "PK\x03\x04", "%PDF-", "\xd0\xcf\x11\xe0", "\x89PNG", "\xff\xd8\xff", "\x1f\x8b"}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\v", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// decodeText turns a file into text whose lines end in \n, whichever way an
// editor has saved it.
func decodeText(data []byte) (string, error) {
	for _, signature := range documentSignatures {
		if bytes.HasPrefix(data, []byte(signature)) {
			return "", fault("record_not_text")
		}
	}
	// DOS ends a file with Ctrl-Z, and some tools pad one with zeros.
	text := strings.TrimRight(strings.TrimLeft(decodeRunes(data), "\ufeff"), "\x00\x1a")
	if strings.ContainsRune(text, 0) {
		return "", fault("record_not_text")
	}
	return lineEnds.Replace(text), nil
}

func decodeRunes(data []byte) string {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// A record is mostly ASCII, so in UTF-16 every other byte is mostly zero.
	var zeros [2]int
	for i, b := range bytes.TrimRight(data, "\x00") {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case starts("\xff\xfe\x00\x00"):
		return decodeUTF32(data, binary.LittleEndian)
	case starts("\x00\x00\xfe\xff"):
		return decodeUTF32(data, binary.BigEndian)
	case starts("\xff\xfe"), zeros[1] > len(data)/4:
		return decodeUTF16(data, binary.LittleEndian)
	case starts("\xfe\xff"), zeros[0] > len(data)/4:
		return decodeUTF16(data, binary.BigEndian)
	}
	return decodeBytes(data)
}

func decodeUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func decodeUTF32(data []byte, order binary.ByteOrder) string {
	runes := make([]rune, len(data)/4)
	for i := range runes {
		runes[i] = rune(order.Uint32(data[4*i:]))
	}
	return string(runes)
}

// windows1252 is the characters from 0x80 to 0x9f. The others equal Latin-1.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

// decodeBytes reads UTF-8, and takes any byte that isn't for Windows-1252.
func decodeBytes(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	for len(data) > 0 {
		c, size := utf8.DecodeRune(data)
		if c == utf8.RuneError && size == 1 {
			if c = rune(data[0]); c < 0xa0 {
				c = windows1252[c-0x80]
			}
		}
		text.WriteRune(c)
		data = data[size:]
	}
	return text.String()
}

// plain undoes what keyboards and word processors do to notation. It is not
// for names or comments, which stay as they were written.
func plain(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c >= '！' && c <= '～':
			return c - '！' + '!'
		case c == '×' || c == '✕':
			return 'x'
		case c == '−' || unicode.Is(unicode.Pd, c):
			return '-'
		case unicode.IsSpace(c):
			return ' '
		case unicode.Is(unicode.Cf, c):
			return -1
		}
		return c
	}, strings.ReplaceAll(text, "…", "..."))
}
