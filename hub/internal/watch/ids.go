// Package watch makes watch-only ids. A room's own id lets anyone take a free
// seat, and a party's lets anyone join. The watch-only id is that id encrypted
// under the site's key, so every room has one, and nothing is stored for it.
// The package does no I/O.
package watch

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"sync/atomic"

	"siam/hub/internal/guest"
)

// Subject is what a watch-only id shows: a room with the party that opened it,
// if any, or a party alone.
type Subject struct{ Room, Party string }

// An id is one AES block, in base32. Before encryption it reads as the room's
// id, the party's, and a tag that says which of the two are there.
const (
	idLength = 26
	absent   = "aaaaaaaaaa"
	roomTag  = "roomaa"
	gameTag  = "gameaa"
	partyTag = "partya"
)

var encoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// IDs turns subjects into watch-only ids and back. It is safe for concurrent
// use, once SetKeys has been called.
type IDs struct {
	keys atomic.Pointer[[]cipher.Block]
}

// NewKey returns a new secret for SetKeys.
func NewKey() string { return rand.Text() }

// SetKeys sets the key that makes ids, and others whose ids are read too.
func (ids *IDs) SetKeys(first string, others ...string) {
	var keys []cipher.Block
	for _, secret := range append([]string{first}, others...) {
		sum := sha256.Sum256([]byte(secret))
		key, _ := aes.NewCipher(sum[:]) // only a key of the wrong length fails
		keys = append(keys, key)
	}
	ids.keys.Store(&keys)
}

// Of returns a subject's watch-only id, or "" if its own ids are malformed.
func (ids *IDs) Of(s Subject) string {
	plain := s.Room + s.Party + gameTag
	switch {
	case s.Party == "":
		plain = s.Room + absent + roomTag
	case s.Room == "":
		plain = absent + s.Party + partyTag
	}
	block, ok := decode(plain)
	if !ok {
		return ""
	}
	(*ids.keys.Load())[0].Encrypt(block, block)
	return encoding.EncodeToString(block)
}

// Read returns the subject of an id in any letter case, or false if this site did not make it.
func (ids *IDs) Read(text string) (Subject, bool) {
	block, ok := decode(strings.ToLower(text))
	if !ok {
		return Subject{}, false
	}
	for _, key := range *ids.keys.Load() {
		var opened [aes.BlockSize]byte
		key.Decrypt(opened[:], block)
		plain := encoding.EncodeToString(opened[:])
		room, party := plain[:len(absent)], plain[len(absent):2*len(absent)]
		switch tag := plain[2*len(absent):]; {
		case tag == gameTag:
			return Subject{room, party}, true
		case tag == roomTag && party == absent:
			return Subject{Room: room}, true
		case tag == partyTag && room == absent:
			return Subject{Party: party}, true
		}
	}
	return Subject{}, false
}

// ReadEither returns the id that a text spells, whether a room's own or a watch-only one.
func (ids *IDs) ReadEither(text string) (string, bool) {
	if _, watched := ids.Read(text); watched {
		return strings.ToLower(text), true
	}
	return guest.ReadPlace(text)
}

// ReadLink returns the own id of the room or party that an id or a link names, watch-only or not.
func (ids *IDs) ReadLink(text string) (string, bool) {
	if s, watched := ids.Read(guest.NamedIn(text)); watched {
		return cmp.Or(s.Room, s.Party), true
	}
	return guest.ReadLink(text)
}

// InLink reports whether an id or a link has the form of a watch-only one.
func InLink(text string) bool {
	_, wellFormed := decode(strings.ToLower(guest.NamedIn(text)))
	return wellFormed
}

// decode takes only the one spelling that encoding gives a block.
func decode(text string) ([]byte, bool) {
	if len(text) != idLength {
		return nil, false
	}
	block, err := encoding.DecodeString(text)
	return block, err == nil && len(block) == aes.BlockSize && encoding.EncodeToString(block) == text
}
