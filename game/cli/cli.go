// Package cli holds the commands of siam that need no server: counting moves,
// reading records, asking the engine, and having it play itself.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"siam/game"
)

// command is one call of a subcommand.
type command struct {
	flags          *flag.FlagSet
	args           []string
	stdin          io.Reader
	stdout, stderr *printer
}

var commands = map[string]struct {
	usage, purpose string
	run            func(context.Context, *command) error
}{
	"perft":   {"-depth N [flags]", "Counts the sequences of exactly N legal moves.", perft},
	"replay":  {"FILE", "Checks a game record, and prints its final position and result. The FILE - is standard input.", replay},
	"best":    {"[flags]", "Prints the engine's move, and then what it expects.", best},
	"analyze": {"[flags] FILE", "Prints a game record with the engine's comments. The FILE - is standard input.", analyze},
	"match":   {"-a PLAYER -b PLAYER [flags]", "Plays two settings of the engine against each other.\n\n" + playerHelp, match},
	"tune":    {"-out FILE [flags]", "Learns the weights of the evaluation by self-play.", tune},
	"mine":    {"[flags]", "Finds puzzles by self-play, proves them, and prints one a line.", mine},
}

// wrongCall is an error in how a command was called, rather than in its work.
type wrongCall struct{ error }

func wrongCallf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

// Run runs the subcommand args[0], and returns its exit status: 1 when it
// fails, and 2 for a wrong call. When no subcommand here has that name, it
// does nothing and known is false.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) (exit int, known bool) {
	if len(args) == 0 {
		return 0, false
	}
	name := args[0]
	spec, known := commands[name]
	if !known {
		return 0, false
	}
	c := &command{flag.NewFlagSet(name, flag.ContinueOnError), args[1:], stdin, &printer{to: stdout}, &printer{to: stderr}}
	c.flags.SetOutput(io.Discard)

	switch err := errors.Join(spec.run(ctx, c), c.stdout.err); {
	case err == nil:
		return 0, true
	case errors.Is(err, flag.ErrHelp):
		c.stdout.printf("Usage: siam %s %s\n\n%s\n\n", name, spec.usage, spec.purpose)
		c.flags.SetOutput(stdout)
		c.flags.PrintDefaults()
		return 0, true
	case errors.As(err, new(wrongCall)):
		c.stderr.printf("siam %s: %v\nUsage: siam %[1]s %[3]s (-help says more)\n", name, err, spec.usage)
		return 2, true
	case errors.Is(err, context.Canceled):
		c.stderr.printf("siam %s: interrupted\n", name)
	default:
		c.stderr.printf("siam %s: %v\n", name, err)
	}
	return 1, true
}

// parse reads the flags, wherever they stand, and returns the other arguments, of which there must be so many.
func (c *command) parse(want int) ([]string, error) {
	var operands []string
	for rest := c.args; len(rest) > 0; {
		if err := c.flags.Parse(rest); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			return nil, wrongCall{err}
		}
		if rest = c.flags.Args(); len(rest) > 0 {
			operands, rest = append(operands, rest[0]), rest[1:]
		}
	}
	switch {
	case len(operands) < want:
		return nil, wrongCallf("name a file")
	case len(operands) > want:
		return nil, wrongCallf("unexpected %q; a value with spaces needs quotes", strings.Join(operands[want:], " "))
	}
	return operands, nil
}

func (c *command) rulesFlag() *game.Rules {
	rules := new(game.Rules)
	c.flags.Func("rules", "the `variants`, as in \"oneExit blocked=c1,c5\", or a preset: crosses, walls or boxed", func(text string) (err error) {
		*rules, err = game.ParseRules(text)
		return err
	})
	return rules
}

func (c *command) positionFlag() *game.Position {
	position := new(game.Position)
	c.flags.TextVar(position, "position", game.Start(), "the `position` to start from")
	return position
}

// printer keeps the first error of many writes, so that a full disk or a closed pipe fails the command.
type printer struct {
	to  io.Writer
	err error
}

func (p *printer) printf(format string, args ...any) {
	if p.err == nil {
		_, p.err = fmt.Fprintf(p.to, format, args...)
	}
}
