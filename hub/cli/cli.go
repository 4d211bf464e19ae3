// Package cli owns the commands that run or look after a server, with their flags.
package cli

import (
	"context"
	"io"

	gamecli "siam/game/cli"
	"siam/game/cli/command"
)

// Commands returns this package's rows of the table of commands.
func Commands() command.Table {
	return command.Table{{
		Name: "serve", Run: serve, Server: true, Default: true,
		Summary: "serve rooms",
		Help:    "Siam serves the board game Siam: a link, and no account.",
	}, {
		Name: "party", Run: hostParty, Server: true, Usage: "[flags]",
		Summary: "serve, and open a LAN party with a lobby and a wall",
		Help:    partyHelp,
	}, {
		Name: "open", Run: open, Server: true, Usage: "[flags]",
		Summary: "serve, and open the browser, as a double click does",
		Help:    openHelp,
	}, {
		Name: "operator", Run: operatorLink, Server: true, Usage: "[flags]",
		Summary: "print a link to the operator's page",
		Help:    operatorHelp,
	}, {
		Name: "backup", Run: backup, Server: true, Usage: "[flags] FILE", Operands: []string{"FILE"},
		Summary: "copy the database, even while it is served",
		Help:    backupHelp,
	}, {
		Name: "check", Run: check, Server: true, Usage: "[flags]",
		Summary: "read every room and party, and name the damaged ones",
		Help:    checkHelp,
	}, {
		Name: "salvage", Run: salvage, Server: true, Usage: "[flags] FOLDER", Operands: []string{"FOLDER"},
		Summary: "keep all that can be read of damaged rooms and parties",
		Help:    salvageHelp,
	}, {
		Name: "delete", Run: deleteRoom, Server: true, Usage: "[flags] ROOM", Operands: []string{"ROOM"},
		Summary: "delete a room and its games",
		Help:    deleteHelp,
	}, {
		Name: "migrate", Run: migrate, Server: true, Usage: "-database URL [-data FOLDER]",
		Summary: "move the embedded database into PostgreSQL",
		Help:    migrateHelp,
	}, {
		Name: "health", Run: health, Server: true, Usage: "[flags]",
		Summary: "ask a running server whether it is well",
		Help:    healthHelp,
	}}
}

// Run runs the subcommand args[0] until it is done or ctx ends, and returns the
// exit status. With no subcommand it serves. Its help also lists the commands
// of game/cli, which that package's Run runs.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	commands := Commands()
	for _, listed := range gamecli.Commands() {
		listed.Run = nil
		commands = append(commands, listed)
	}
	return commands.Run(ctx, args, nil, stdout, stderr)
}
