package watch

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"strings"
)

// Mask rewrites what is sent to someone who came by a watch-only id. It works on
// the finished bytes, so it also covers a link that a player pastes in the chat,
// and no handler has to remember it. A nil Mask changes nothing.
type Mask struct {
	swaps []swap
	key   cipher.Block
}

type swap struct{ secret, shown []byte }

// Mask returns the mask that hides a subject's ids.
func (ids *IDs) Mask(s Subject) *Mask {
	m := &Mask{key: (*ids.keys.Load())[0]}
	m.hide(s.Room, ids.Of(s))
	// A party's id would lead to the ids of its rooms.
	m.hide(s.Party, ids.Of(Subject{Party: s.Party}))
	return m
}

func (m *Mask) hide(secret, shown string) {
	if secret != "" {
		m.swaps = append(m.swaps, swap{[]byte(secret), []byte(shown)}, swap{[]byte(strings.ToUpper(secret)), []byte(shown)})
	}
}

// Apply returns a text with watch-only ids in the place of the subject's own. It
// leaves its argument as it is, and a second pass changes nothing.
func (m *Mask) Apply(text []byte) []byte {
	if m == nil {
		return text
	}
	for _, s := range m.swaps {
		if bytes.Contains(text, s.secret) {
			text = bytes.ReplaceAll(text, s.secret, s.shown)
		}
	}
	for _, field := range aliasFields {
		text = m.hideAliases(text, field)
	}
	return text
}

// ApplyString is Apply for an id or an address.
func (m *Mask) ApplyString(text string) string { return string(m.Apply([]byte(text))) }

// aliasFields open the JSON fields in which watchers can meet their own alias. It is
// a hash of the room's id and theirs, against which they could try every id offline.
var aliasFields = [][]byte{[]byte(`"me":"`), []byte(`"from":"`)}

const aliasLength = 12

func (m *Mask) hideAliases(text, field []byte) []byte {
	var done []byte
	for {
		at := bytes.Index(text, field)
		if at < 0 {
			break
		}
		at += len(field)
		done, text = append(done, text[:at]...), text[at:]
		if bytes.IndexByte(text, '"') == aliasLength {
			var block [aes.BlockSize]byte
			copy(block[:], text[:aliasLength])
			m.key.Encrypt(block[:], block[:])
			// The stand-in is longer than an alias, which keeps a second pass away from it.
			done, text = hex.AppendEncode(done, block[:aliasLength/2+1]), text[aliasLength:]
		}
	}
	if done == nil {
		return text
	}
	return append(done, text...)
}
