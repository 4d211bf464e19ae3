// Package cli owns the commands that run or look after a server, with their flags.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// terminal is where a command writes.
type terminal struct{ out, err io.Writer }

// say prints a line for the person who ran the command.
func (t terminal) say(format string, args ...any) {
	_, _ = fmt.Fprintf(t.out, format+"\n", args...) // nobody is left to tell of a closed terminal
}

// commands are the subcommands by name.
var commands = map[string]func(ctx context.Context, args []string, t terminal) error{
	"health":  health,
	"serve":   serve,
	"backup":  backup,
	"delete":  deleteRoom,
	"migrate": migrate,
	"party":   hostParty,
}

// wrongCall is an error in how a command was called.
type wrongCall struct{ error }

// Run runs the subcommand args[0] until it is done or ctx ends, and returns the
// exit status. With no subcommand it serves.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	name := "serve"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		name, args = args[0], args[1:]
	}
	if name == "help" {
		name, args = "serve", []string{"-help"}
	}
	var err error = wrongCall{fmt.Errorf("there is no command %q", name)}
	if command := commands[name]; command != nil {
		err = command(ctx, args, terminal{stdout, stderr})
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	_, _ = fmt.Fprintln(stderr, "siam:", err)
	if _, wrong := errors.AsType[wrongCall](err); wrong {
		_, _ = fmt.Fprintln(stderr, "Run siam -help for the commands and their flags.")
		return 2
	}
	return 1
}
