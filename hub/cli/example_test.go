package cli_test

import (
	"context"
	"fmt"
	"os"

	"siam/hub/cli"
)

// A wrong call says what is wrong, and has the exit status 2.
func Example() {
	status := cli.Run(context.Background(), []string{"backup"}, os.Stdout, os.Stdout)
	fmt.Println(status)
	// Output:
	// siam: FILE is missing
	// Run siam -help for the commands and their flags.
	// 2
}
