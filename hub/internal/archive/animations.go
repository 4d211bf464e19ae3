package archive

import (
	"siam/game"
	"siam/hub/internal/picture"
	"siam/hub/internal/refusal"
	"siam/views/text"
)

// Animation is the game as its GIF shows it. A player whose name the font cannot write goes by their side.
func (g Game) Animation(lang text.Lang) (picture.Animation, error) {
	if g.Running() {
		return picture.Animation{}, refusal.NotFound.Saying("watch.errRunning")
	}
	names := namesOf(g.game, lang)
	for side, name := range names {
		if !picture.CanWrite(name) {
			names[side] = lang.T("room.side", "side", game.Side(side))
		}
	}
	return picture.NewAnimation(g.Record(lang), names)
}
