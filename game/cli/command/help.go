package command

import (
	"fmt"
	"strings"
)

func (t Table) printHelp(call *Call) {
	c, out := call.command, call.Stdout
	if c.Default {
		out.Printf("%s\n\nUsage:\n%s\nEach command takes -help.\n\n", c.Help, t.list())
	} else {
		out.Printf("%s\n\n%s\n\n", c.usageLine(), c.Help)
	}
	if c.Server {
		out.Printf("Flags, each also an environment variable (-rate-limit is SIAM_RATE_LIMIT):\n")
	}
	call.Flags.SetOutput(out.To)
	call.Flags.PrintDefaults()
}

func (c Command) usageLine() string { return "Usage: siam " + c.Name + " " + c.Usage }

// list has a line for each command, and sets the server's apart from the rest.
func (t Table) list() string {
	var list strings.Builder
	for i, c := range t {
		if i > 0 && c.Server != t[i-1].Server {
			list.WriteByte('\n')
		}
		call := append([]string{c.Name}, c.Operands...)
		if c.Default {
			call[0] = "[flags]"
		}
		fmt.Fprintf(&list, "  siam %-17s %s\n", strings.Join(call, " "), c.Summary)
	}
	return list.String()
}
