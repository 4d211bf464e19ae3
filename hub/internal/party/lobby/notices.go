package lobby

import "time"

// Notice is the last thing that happened to a member without their doing. It is
// part of the lobby, so that a phone which slept through it is told on waking.
type Notice struct {
	ID    int // the version at which it happened; zero for no notice
	Kind  string
	Other MemberID // the opponent, or the other side of a challenge
}

// The kinds of notice.
const (
	noticeMissed          = "missed"          // did not tap Ready, and the game was called off
	noticeMissedLost      = "missedLost"      // did not tap Ready, and lost
	noticeStoodUp         = "stoodUp"         // the opponent did not tap Ready, and the game was called off
	noticeWalkover        = "walkover"        // won against an opponent who did not come, or left
	noticeAbandoned       = "abandoned"       // lost by making no first move, or by staying away
	noticeForfeited       = "forfeited"       // lost by the host's word
	noticeLastCall        = "lastCall"        // lost the games of a round robin that they sat out of
	noticeTimeUp          = "timeUp"          // their game was called off by a hard stop
	noticeRoomLost        = "roomLost"        // their game counts as a draw, since its room was deleted or damaged
	noticeCalledOff       = "calledOff"       // for any other cause
	noticeDeclined        = "declined"        // their challenge was turned down
	noticeLapsed          = "lapsed"          // their challenge got no answer
	noticeUnavailable     = "unavailable"     // whom they challenged is no longer free
	noticeMissedChallenge = "missedChallenge" // they gave a challenge no answer
)

// notified records a notice whose cause the events before it do not show.
type notified struct {
	Member MemberID `json:"member"`
	Notice string   `json:"notice"`
	Other  MemberID `json:"other"`
}

func (e notified) apply(l *Lobby, _ time.Time) { l.notify(e.Member, e.Notice, e.Other) }

func (l *Lobby) notify(id MemberID, kind string, other MemberID) {
	l.Member(id).Notice = Notice{l.Version, kind, other}
}

// notifyOfResult tells the players of a result that was not reached over the board.
func (l *Lobby) notifyOfResult(m *Match) {
	forLoser, unplayed := map[string]string{
		reasonNoShow: noticeMissedLost, reasonAbandoned: noticeAbandoned, reasonForfeit: noticeForfeited, reasonLeft: "",
	}[m.Reason]
	if !unplayed {
		return
	}
	for side, id := range m.Players {
		if id == m.Winner() {
			l.notify(id, noticeWalkover, m.Players[1-side])
		} else if forLoser != "" {
			l.notify(id, forLoser, m.Players[1-side])
		}
	}
}

// missedCall calls off a match for which someone did not tap Ready.
func missedCall(m *Match) []Change {
	changes := []Change{cancelled{m.ID}}
	for side, id := range m.Players {
		kind := noticeMissed
		if m.Ready[side] {
			kind = noticeStoodUp
		}
		changes = append(changes, notified{id, kind, m.Players[1-side]})
	}
	return changes
}
