package drill

import (
	"context"
	"slices"

	"siam/game"
)

// Find returns the drill of a theme that a position makes, if it makes one. It has no Number.
func Find(ctx context.Context, theme Theme, p game.Position) (d Drill, found bool) {
	d = Drill{Theme: theme, Position: p}
	switch theme {
	case Win:
		d.Key, found = winningPush(p)
		found = found && len(d.LegalPushes()) > 1
	case Stop:
		d.Key, found = d.defence(ctx)
	case Nearest:
		d.Key, found = onlyPush(d.LegalPushes(), func(push game.Push) bool {
			return push.Outcome.Over && slices.ContainsFunc(push.Line, func(in game.Pushed) bool {
				return in.Piece.IsAnimal() && in.Piece.Side() != push.Side
			})
		})
	case Count:
		d.Key, found = onlyPush(rules.Pushes(p), func(push game.Push) bool {
			return !push.Outcome.Over && push.Rocks > 0 && len(push.Line)-push.Rocks > 1
		})
	case Trap:
		pushes := d.LegalPushes()
		d.Key, found = onlyPush(pushes, func(push game.Push) bool { return push.Outcome.Over && push.Outcome.Winner != push.Side })
		found = found && len(pushes) > 2
	case Withdraw:
		d.Key, found = d.withdrawal(ctx)
	}
	return d, found && ctx.Err() == nil
}

func onlyPush(pushes []game.Push, fits func(game.Push) bool) (game.Move, bool) {
	if fitting := slices.DeleteFunc(slices.Clone(pushes), func(push game.Push) bool { return !fits(push) }); len(fitting) == 1 {
		return fitting[0].Move, true
	}
	return game.Move{}, false
}

// defence wants a threat that few moves stop, none of which loses to a win in two instead.
func (d Drill) defence(ctx context.Context) (game.Move, bool) {
	const few = 3
	_, won := winningPush(d.Position)
	if _, threatened := winningPush(d.Position.WithTurn(d.Position.Turn().Other())); won || !threatened {
		return game.Move{}, false
	}
	right := d.rightMoves(ctx, d.Position)
	if len(right) == 0 || len(right) > few {
		return game.Move{}, false
	}
	for _, m := range right {
		if next, _, _ := rules.Play(d.Position, m); wins(ctx, next, 2) {
			return game.Move{}, false
		}
	}
	return right[0], true
}

// withdrawal wants an empty reserve, and a push to come that only an entry meets, whichever animal can be spared.
func (d Drill) withdrawal(ctx context.Context) (game.Move, bool) {
	if _, won := winningPush(d.Position); won || d.Position.Reserve(d.Position.Turn()) > 0 {
		return game.Move{}, false
	}
	isAttacked := func(m game.Move) bool {
		next, _, _ := rules.Play(d.Position, m)
		reply, _ := attack(ctx, next)
		return reply != game.Move{}
	}
	// The first test is far cheaper than the second.
	if !slices.ContainsFunc(rules.AppendMoves(nil, d.Position), func(m game.Move) bool { return m.Action() == game.ActionWithdraw && isAttacked(m) }) {
		return game.Move{}, false
	}
	right := d.rightMoves(ctx, d.Position)
	if len(right) == 0 || slices.ContainsFunc(right, func(m game.Move) bool { return !isAttacked(m) }) || wins(ctx, d.Position, 3) {
		return game.Move{}, false
	}
	return right[0], true
}
