package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

// Call is one run of a command.
type Call struct {
	Flags          *flag.FlagSet
	Stdin          io.Reader
	Stdout, Stderr *Printer

	command Command
	args    []string
}

// Parse reads the flags, wherever they stand, and returns one argument for each
// of the command's Operands. A command returns the error as it is, since that
// may be a request for help.
func (c *Call) Parse() (operands []string, err error) {
	c.Flags.SetOutput(io.Discard)
	if c.command.Server {
		err = readEnvironment(c.Flags)
	}
	for args := c.args; err == nil; args = c.Flags.Args()[1:] {
		if err = c.Flags.Parse(args); err != nil || c.Flags.NArg() == 0 {
			break
		}
		operands = append(operands, c.Flags.Arg(0))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		return nil, err
	case err != nil:
		return nil, wrongCall{err}
	}
	return operands, c.command.checkOperands(operands)
}

func (c Command) checkOperands(given []string) error {
	switch got, want := len(given), len(c.Operands); {
	case got == want:
		return nil
	case got < want && c.Server:
		return Wrongf("%s is missing", c.Operands[got])
	case got < want:
		return Wrongf("name a %s", strings.ToLower(c.Operands[got]))
	case c.Server:
		return Wrongf("the argument %q is one too many", given[want])
	default:
		return Wrongf("unexpected %q; a value with spaces needs quotes", strings.Join(given[want:], " "))
	}
}

func readEnvironment(flags *flag.FlagSet) error {
	var errs []error
	flags.VisitAll(func(f *flag.Flag) {
		name := "SIAM_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		// SIAM_VERSION is a common name for an image's tag, and is no request.
		if value := os.Getenv(name); value != "" && f.Name != "version" {
			if err := flags.Set(f.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("invalid value %q for %s: %w", value, name, err))
			}
		}
	})
	return errors.Join(errs...)
}

// Printer keeps the first error of many writes, so that a full disk or a closed
// pipe can fail the command. One goroutine at a time may use it.
type Printer struct {
	To  io.Writer
	err error
}

// Printf prints as fmt.Printf does.
func (p *Printer) Printf(format string, args ...any) {
	if _, err := fmt.Fprintf(p.To, format, args...); p.err == nil {
		p.err = err
	}
}

// Err is the error of the first write that failed.
func (p *Printer) Err() error { return p.err }
