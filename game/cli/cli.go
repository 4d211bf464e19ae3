// Package cli holds the commands of siam that need no server: counting moves,
// reading records, asking the engine, and having it play itself.
package cli

import (
	"context"
	"io"

	"siam/game/cli/command"
)

// Commands returns this package's rows of the table of commands.
func Commands() command.Table {
	return command.Table{{
		Name: "replay", Run: replay, Usage: "FILE", Operands: []string{"FILE"},
		Summary: "read a game record and print its final position",
		Help:    "Checks a game record, and prints its final position and result. The FILE - is standard input.",
	}, {
		Name: "analyze", Run: analyze, Usage: "[flags] FILE", Operands: []string{"FILE"},
		Summary: "annotate a game record",
		Help:    "Prints a game record with the engine's comments. The FILE - is standard input.",
	}, {
		Name: "best", Run: best, Usage: "[flags]",
		Summary: "print the engine's move in a position",
		Help:    "Prints the engine's move, and then what it expects.",
	}, {
		Name: "match", Run: match, Usage: "-a PLAYER -b PLAYER [flags]",
		Summary: "play two engine settings against each other",
		Help:    "Plays two settings of the engine against each other.\n\n" + playerHelp,
	}, {
		Name: "tune", Run: tune, Usage: "-out FILE [flags]",
		Summary: "learn the engine's evaluation",
		Help:    "Learns the weights of the evaluation by self-play.",
	}, {
		Name: "mine", Run: mine, Usage: "[flags]",
		Summary: "find puzzles",
		Help:    "Finds puzzles by self-play, proves them, and prints one a line.",
	}, {
		Name: "book", Run: book, Usage: "[flags]",
		Summary: "choose or measure the openings of fair starts",
		Help:    "Chooses even openings by self-play, and prints one a line. With -check, measures those that are built in.",
	}, {
		Name: "perft", Run: perft, Usage: "-depth N [flags]",
		Summary: "count the sequences of legal moves",
		Help:    "Counts the sequences of exactly N legal moves.",
	}}
}

// Run runs the subcommand args[0], and returns its exit status: 1 when it
// fails, and 2 for a wrong call. When no subcommand here has that name, it
// does nothing and known is false.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (exit int, known bool) {
	commands := Commands()
	if len(args) == 0 || !commands.Has(args[0]) {
		return 0, false
	}
	return commands.Run(ctx, args, stdin, stdout, stderr), true
}
