package wire

import "siam/hub/internal/commentary"

// Commentary ("commentary") brings the remarks on the current game up to date,
// for a connection that asked for them. The client keeps those on the first
// Keep moves, and has Remarks in place of the rest. A move with nothing to say
// of it brings no message.
type Commentary struct {
	Type    string              `json:"type"`
	Keep    int                 `json:"keep"`
	Remarks []commentary.Remark `json:"remarks"`
}
