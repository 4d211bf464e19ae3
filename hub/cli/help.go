package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

const overview = `Siam serves the board game Siam: a link, and no account.

Usage:
  siam [flags]           serve rooms
  siam party [flags]     serve, and open a LAN party with a lobby and a wall
  siam backup FILE       copy the database, even while it is served
  siam delete ROOM       delete a room and its games
  siam migrate           move the embedded database into PostgreSQL
  siam health            ask a running server whether it is well

  siam replay FILE       read a game record and print its final position
  siam analyze FILE      annotate a game record
  siam best              print the engine's move in a position
  siam match             play two engine settings against each other
  siam tune, siam mine   learn the engine's evaluation, and find puzzles
  siam perft             count the sequences of legal moves

Each command takes -help.`

// version is set by a release build, with -ldflags "-X siam/hub/cli.version=…".
var version string

func versionLine() string {
	name := version
	if info, known := debug.ReadBuildInfo(); name == "" && known {
		name = info.Main.Version
	}
	return fmt.Sprintf("siam %s %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
