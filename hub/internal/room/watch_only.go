package room

import (
	"slices"

	"siam/hub/internal/refusal"
)

// ErrWatchOnly refuses what a watch-only id does not allow.
var ErrWatchOnly = refusal.NotAllowed.Saying("watch.errWatchOnly")

// watchersRequests are the types of request that can lead to no seat, and change no game.
var watchersRequests = []string{
	"ping", "visible", "invisible", "rename", "chat", "react", "unqueue", "list", "spectators", "mute", "eject", "close",
}

// allows refuses a watch-only connection anything but a spectator's requests. A
// player who has opened such a link plays on, but cannot pass the seat on by it.
func (l *Listener) allows(request Request) error {
	playing := l.viewer.You != "" && request.Type != "sit" && request.Type != "carry"
	if l.WatchOnly && !playing && !slices.Contains(watchersRequests, request.Type) {
		return ErrWatchOnly
	}
	return nil
}
