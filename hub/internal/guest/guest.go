// Package guest makes identities and ids. A guest is whoever holds a token;
// the server keeps only the token's hash, and that only once they act.
package guest

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/hex"
	"strings"

	"github.com/google/uuid"
)

// ID names a guest in the journal. It is a hash of their token, so it holds on
// every node and gives nobody the token. The zero ID is nobody.
type ID string

// NewToken returns a new secret: a random UUID.
func NewToken() string { return uuid.NewString() }

// FromToken returns the guest who holds a token, or false if it is malformed.
func FromToken(token string) (ID, bool) {
	secret, err := uuid.Parse(token)
	if err != nil || len(token) != len(uuid.Nil.String()) || secret.Version() != 4 {
		return "", false
	}
	return ID(uuid.NewHash(sha256.New(), uuid.Nil, secret[:], 8).String()), true
}

// Alias names the guest within one room or party, so that others can tell
// guests apart there and cannot follow them elsewhere.
func (id ID) Alias(place string) string {
	if id == "" {
		return ""
	}
	return Digest(place + " " + string(id))[:12]
}

// Digest is the form in which a one-time code is stored.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:16])
}

const (
	placeAlphabet = "abcdefghijklmnopqrstuvwxyz234567"
	placeLength   = 10
)

// NewPlace returns an id for a room or a party: ten base32 characters.
func NewPlace() string {
	random := uuid.New()
	// A v4 UUID's last seven bytes hold neither its version nor its variant.
	return base32.NewEncoding(placeAlphabet).EncodeToString(random[9:])[:placeLength]
}

// ReadPlace returns the id that a text spells in any case, or false.
func ReadPlace(text string) (string, bool) {
	id := strings.ToLower(text)
	return id, len(text) == placeLength && len(id) == placeLength && strings.Trim(id, placeAlphabet) == ""
}
