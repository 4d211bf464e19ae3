package cli

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"siam/game/cli/command"
)

const healthHelp = `Asks the server at -addr whether it serves and reaches its database. It is the
health check for a container that holds no other program.`

func health(ctx context.Context, c *command.Call) error {
	addr := c.Flags.String("addr", defaultAddr, "where the server listens, as `host:port`")
	if _, err := c.Parse(); err != nil {
		return err
	}
	host, port, err := splitAddr(*addr, "-addr")
	if err != nil {
		return err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	target := net.JoinHostPort(host, port)

	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+target+"/readyz", nil)
	if err != nil {
		return command.Wrongf("%w", err)
	}
	// A transport of its own ignores HTTP_PROXY and follows no redirect.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w", target, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server at %s is not ready: /readyz answers %s", target, response.Status)
	}
	c.Stdout.Printf("ok\n")
	return nil
}
