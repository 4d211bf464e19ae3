// Siam serves the board game Siam. Run it with -help for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	gamecli "siam/game/cli"
	hubcli "siam/hub/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has begun an orderly stop, a second one kills.
	context.AfterFunc(ctx, stop)
	args := os.Args[1:]
	status, known := gamecli.Run(ctx, args, os.Stdin, os.Stdout, os.Stderr)
	if !known {
		status = hubcli.Run(ctx, args, os.Stdout, os.Stderr)
	}
	os.Exit(status)
}
