package lobby

// reasonRoomLost is the reason for a match whose room was deleted, or is damaged.
const reasonRoomLost = "roomLost"

// ReportLost returns the changes for a match that has lost its room, which is
// neither player's fault. One on a schedule is drawn, so that its round can end.
func (l *Lobby) ReportLost(m *Match) []Change {
	if m.Stage == Playing && !m.isOwed() {
		return []Change{cancelled{m.ID}}
	}
	changes := l.Report(m, Draw, reasonRoomLost)
	if len(changes) == 0 {
		return nil
	}
	e, r := m.Players[0], m.Players[1]
	return append(changes, notified{e, noticeRoomLost, r}, notified{r, noticeRoomLost, e})
}
