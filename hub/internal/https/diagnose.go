package https

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/acme"

	"siam/hub/internal/lan"
)

// diagnose says why no certificate came.
func (c *Certificates) diagnose(ctx context.Context, err error) string {
	if refused, ok := errors.AsType[*acme.Error](err); ok {
		return "the authority refuses: " + refused.Detail
	}
	if unreachable, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Sprintf("this machine cannot reach the authority at %s: %v", c.config.Authority, unreachable.Err)
	}
	// These words are all that the library passes on of checks that failed.
	if strings.Contains(err.Error(), "no viable challenge type") {
		return "the authority could not reach this server: " + c.pointer(ctx)
	}
	return err.Error()
}

// pointer says where the domain leads, and what to do about it.
func (c *Certificates) pointer(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	domain := c.config.Domain
	found, _ := c.config.Lookup(ctx, "ip", domain)
	if len(found) == 0 {
		return domain + " has no address in the DNS. Give it an A record with this machine's public address"
	}
	var others []string
	for _, addr := range found {
		if addr = addr.Unmap(); !isOwn(addr) {
			others = append(others, addr.String())
		}
	}
	if len(others) == 0 {
		return domain + " points here. That address must be a public one, with ports 80 and 443 open in every firewall"
	}
	return fmt.Sprintf("%s points to %s, which is not this machine. Correct its DNS record or, if that is your router, forward ports 80 and 443 here",
		domain, strings.Join(others, " and "))
}

func isOwn(addr netip.Addr) bool {
	return addr.IsLoopback() || slices.ContainsFunc(lan.Candidates(), func(c lan.Candidate) bool { return c.Addr == addr })
}
