package cli

import (
	"flag"

	"siam/game"
)

func rulesFlag(flags *flag.FlagSet) *game.Rules {
	rules := new(game.Rules)
	flags.Func("rules", "the `variants`, as in \"oneExit blocked=c1,c5\", or a preset: crosses, walls or boxed", func(text string) (err error) {
		*rules, err = game.ParseRules(text)
		return err
	})
	return rules
}

func positionFlag(flags *flag.FlagSet) *game.Position {
	position := new(game.Position)
	flags.TextVar(position, "position", game.Start(), "the `position` to start from")
	return position
}
