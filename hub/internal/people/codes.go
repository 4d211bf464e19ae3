package people

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"siam/hub/internal/guest"
)

// code is a link that joins a browser to its maker. Only its digest is kept.
type code struct {
	Digest string   `json:"digest"`
	Maker  guest.ID `json:"maker"`
	MadeMs int64    `json:"made"`
	// Recovery marks a code that holds until it is cancelled, however often it is used.
	Recovery    bool       `json:"recovery,omitempty"`
	CancelledBy []guest.ID `json:"cancelledBy,omitempty"`
}

// newSecret returns 26 base32 characters, which hold at least 128 random bits.
func newSecret() string { return strings.ToLower(rand.Text()) }

// digestOf reads a code as it comes out of a message: in any case, and with the
// punctuation or the space that followed it.
func digestOf(secret string) string {
	return guest.Digest(strings.ToLower(strings.Trim(secret, " \t\r\n\u00a0.,;:!)")))
}

func (c code) expired(now time.Time) bool {
	return !c.Recovery && !now.Before(time.UnixMilli(c.MadeMs).Add(CodeLife))
}

// holds reports whether a code can be used. Those of a cut-off browser cannot,
// or whoever has that browser could come back by them.
func (r *record) holds(c code, now time.Time) bool {
	return !c.expired(now) && len(c.CancelledBy) == 0 && !r.isCutOff(c.Maker)
}

// codeFor returns the code with a digest, if a browser can use it.
func (r *record) codeFor(taker guest.ID, digest string, now time.Time) (code, error) {
	i := slices.IndexFunc(r.Codes, func(c code) bool { return c.Digest == digest })
	switch {
	case i < 0 || !r.holds(r.Codes[i], now):
		return code{}, errNoCode
	case r.Codes[i].Maker == taker:
		return code{}, errOwnCode
	case r.browser(taker) != nil:
		return code{}, ErrAlreadyJoined
	}
	return r.Codes[i], nil
}

// addCode adds a code, and drops those that can never hold again. A recovery
// code cancels the person's earlier ones.
func (r *record) addCode(added code, now time.Time) {
	settled, pending := r.settledWith(added.Maker, now), 0
	kept := []code{added}
	for _, c := range slices.Backward(r.Codes) {
		switch {
		case c.expired(now):
			continue
		case c.Recovery && added.Recovery && settled[c.Maker]:
			continue
		case c.Recovery && added.Recovery && !slices.Contains(c.CancelledBy, added.Maker):
			c.CancelledBy = append(slices.Clip(c.CancelledBy), added.Maker)
		case !c.Recovery && !added.Recovery && c.Maker == added.Maker:
			if pending++; pending >= maxCodes {
				continue
			}
		}
		kept = append(kept, c)
	}
	slices.Reverse(kept)
	r.Codes = kept
}
