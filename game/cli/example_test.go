package cli_test

import (
	"context"
	"fmt"
	"os"

	"siam/game/cli"
)

// Count the ways in which a game can open with one move each.
func Example() {
	status, known := cli.Run(context.Background(), []string{"perft", "-depth", "2"}, os.Stdin, os.Stdout, os.Stderr)
	fmt.Println(status, known)
	// Output:
	// 3840
	// 0 true
}
