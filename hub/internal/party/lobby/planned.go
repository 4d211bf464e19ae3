package lobby

import "siam/hub/internal/wire"

// Planned returns the settings that a host asks for, unchecked, and who would be in their draw now.
func (l *Lobby) Planned(asked wire.PartySettings, now Moment) (Settings, []*Member) {
	settings := settingsOf(asked)
	return settings, l.members(func(m *Member) bool { return settings.takes(m, now) })
}
