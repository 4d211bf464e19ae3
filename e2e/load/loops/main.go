// Loops runs every kind of looping client against the benchmark's server, until
// SIGTERM, and then prints what each tried. Each claims an address of its own
// in X-Forwarded-For, or the one that it shares with honest players.
package main

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

var (
	server   = flag.String("server", "", "the server's `URL`")
	school   = flag.String("school", "", "the `address` that some loops share with honest players")
	longRoom = flag.String("room", "", "the `id` of a room with a long history")
	scale    = flag.Float64("scale", 1, "multiply the numbers of parties, sockets and uploads by this")
)

func scaled(n int) int { return max(1, int(float64(n)**scale)) }

func main() {
	flag.Parse()
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	fmt.Println("looping")
	web := &http.Client{Timeout: wait.Patience, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}
	var running sync.WaitGroup
	for i, loop := range loops {
		address := fmt.Sprint("198.51.100.", i+1)
		if loop.atSchool {
			address = *school
		}
		l := &looper{ctx: ctx, via: client.Guest{URL: *server, HTTP: web, Header: http.Header{"X-Forwarded-For": {address}}}}
		running.Go(func() {
			if err := loop.run(l); err != nil {
				fmt.Fprintf(os.Stderr, "the loop of %s: %v\n", loop.name, err)
				os.Exit(1)
			}
			report := fmt.Sprintf("%s: %d tries", loop.name, l.tries)
			if l.failures > 0 {
				report += fmt.Sprintf("; %d failed, the last with %.150q", l.failures, l.lastFailure)
			}
			fmt.Println(report)
		})
	}
	running.Wait()
}
