package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"siam/game/cli/command"
)

const healthHelp = `Asks the server at -addr whether it serves and reaches its database. It is the
health check for a container that holds no other program. With -domain it asks at -http-addr.`

func health(ctx context.Context, c *command.Call) error {
	addr := c.Flags.String("addr", defaultAddr, "where the server listens, as `host:port`")
	var own domain
	domainFlags(c.Flags, &own)
	if _, err := c.Parse(); err != nil {
		return err
	}
	if own.name != "" {
		*addr = own.plainAddr
	}
	host, port, err := splitAddr(*addr, "-addr")
	if err != nil {
		return err
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	target := net.JoinHostPort(host, port)

	status, _, err := ask(ctx, "http://"+target+"/readyz")
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w", target, err)
	}
	if status != http.StatusOK {
		return fmt.Errorf("the server at %s is not ready: /readyz answers %d %s", target, status, http.StatusText(status))
	}
	c.Stdout.Printf("ok\n")
	return nil
}

// ask gets the status and the start of an answer from a server on this machine.
func ask(ctx context.Context, url string) (status int, body string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, "", command.Wrongf("%w", err)
	}
	// A transport of its own ignores HTTP_PROXY and follows no redirect.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = response.Body.Close() }()
	start, err := io.ReadAll(io.LimitReader(response.Body, 16<<10))
	return response.StatusCode, string(start), err
}
