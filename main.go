// Siam serves the board game Siam. Run it with -help for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	gamecli "siam/game/cli"
	hubcli "siam/hub/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has begun an orderly stop, a second one kills.
	context.AfterFunc(ctx, stop)
	commands := slices.Concat(hubcli.Commands(), gamecli.Commands())
	os.Exit(commands.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
