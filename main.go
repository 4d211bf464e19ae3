// Siam serves the board game Siam. Run it with -help for its commands.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	hubcli "siam/hub/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Once the first signal has begun an orderly stop, a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(hubcli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
