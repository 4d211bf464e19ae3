// Package command declares and runs the commands of siam: their table, flags,
// help, errors and exit statuses.
//
// Both game/cli and hub/cli import it, so it cannot lie under the internal
// folder of either. It is there for them and for main.go alone.
package command

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Command is one row of a Table.
type Command struct {
	Name string
	// Summary is the command's line in the list of commands.
	Summary string
	// Usage follows "siam NAME" in the first line of the command's help.
	Usage string
	// Help is the text under that line. The Default command has the list of
	// commands as its help, and this text above the list.
	Help string
	// Operands names the arguments that are not flags. Each must be given.
	Operands []string
	// Default marks the command that runs when none is named.
	Default bool
	// Server marks a command that runs or looks after a server. Each of its
	// flags is also an environment variable, and its work does not depend on
	// standard output, so a failed write there does not fail it.
	Server bool
	// Run declares its flags, calls Call.Parse, and does the work. A command
	// without Run is only listed.
	Run func(context.Context, *Call) error
}

// Table is a program's commands, in the order in which its help lists them.
type Table []Command

// Has reports whether t can run a command of that name.
func (t Table) Has(name string) bool { return t.index(name) >= 0 }

func (t Table) index(name string) int {
	return slices.IndexFunc(t, func(c Command) bool { return c.Name == name && c.Run != nil })
}

// Run runs the command args[0], or the default one, and returns its exit
// status: 1 when it fails, and 2 for a wrong call.
func (t Table) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var name string
	if i := slices.IndexFunc(t, func(c Command) bool { return c.Default }); i >= 0 {
		name = t[i].Name
	}
	switch {
	case len(args) == 0 || strings.HasPrefix(args[0], "-"):
	case args[0] == "help":
		args = []string{"-help"}
	default:
		name, args = args[0], args[1:]
	}
	errs := &Printer{To: stderr}
	if !t.Has(name) {
		errs.Printf("siam: there is no command %q\n%s\n", name, seeHelp)
		return 2
	}
	command := t[t.index(name)]
	call := &Call{
		Flags: flag.NewFlagSet(name, flag.ContinueOnError),
		Stdin: stdin, Stdout: &Printer{To: stdout}, Stderr: errs,
		command: command, args: args,
	}
	err := command.Run(ctx, call)
	if !command.Server {
		err = errors.Join(err, call.Stdout.Err())
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		t.printHelp(call)
		return 0
	}
	errs.Printf("%s\n", command.explain(err))
	if isWrong(err) {
		return 2
	}
	return 1
}

// wrongCall is an error in how a command was called, rather than in its work.
type wrongCall struct{ error }

// Wrongf returns an error in how a command was called, as fmt.Errorf words it.
func Wrongf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

func isWrong(err error) bool { return errors.As(err, new(wrongCall)) }

const seeHelp = "Run siam -help for the commands and their flags."

// explain words a failure for standard error.
func (c Command) explain(err error) string {
	switch {
	case c.Server && isWrong(err):
		return fmt.Sprintf("siam: %v\n%s", err, seeHelp)
	case c.Server:
		return fmt.Sprintf("siam: %v", err)
	case isWrong(err):
		return fmt.Sprintf("siam %s: %v\n%s (-help says more)", c.Name, err, c.usageLine())
	case errors.Is(err, context.Canceled):
		return fmt.Sprintf("siam %s: interrupted", c.Name)
	}
	return fmt.Sprintf("siam %s: %v", c.Name, err)
}
