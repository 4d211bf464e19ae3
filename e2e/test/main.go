// Test is the project's one test command. It sets up what the machine lacks,
// and runs go test. With -all or -race the race detector watches the server's binary too.
//
//	go run ./e2e/test [-all] [-race] [-run PATTERN] [-v] [PACKAGE...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

func main() {
	all := flag.Bool("all", false, "add the tests that need root, nginx, Caddy, PostgreSQL, Firefox and Node, and the race detector")
	race := flag.Bool("race", false, "use the race detector, which needs a C compiler")
	setUpOnly := flag.Bool("setup", false, "set up, and run no tests")
	pattern := flag.String("run", "", "run only the tests that match this `pattern`")
	verbose := flag.Bool("v", false, "list each test")
	flag.Parse()

	err := setUp(*all)
	if err == nil && !*setUpOnly {
		err = test(*all, *all || *race, append([]string{"-run=" + *pattern, fmt.Sprint("-v=", *verbose)}, packages()...))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "test:", err)
		os.Exit(1)
	}
}

func packages() []string {
	if flag.NArg() == 0 {
		return []string{"./..."}
	}
	return flag.Args()
}

func test(all, detectRaces bool, args []string) error {
	root, err := tools.Root()
	if err != nil {
		return err
	}
	var tags []string
	if all {
		tags = append(tags, "all")
	}
	if _, err := os.Stat(filepath.Join(root, "..", "shared", "testdata")); err == nil {
		tags = append(tags, "shared")
	}

	if detectRaces && !hasCompiler() {
		return errors.New("the race detector needs a C compiler, such as gcc")
	}
	race := fmt.Sprint("-race=", detectRaces)
	say("building the server")
	binary, err := server.Build("siam-tested", race)
	if err != nil {
		return err
	}
	if err := os.Setenv("SIAM_TEST_BINARY", binary); err != nil {
		return err
	}
	return run("go", append([]string{"test", race, "-count=1", "-timeout=45m", "-tags=" + strings.Join(tags, ",")}, args...)...)
}

// run shows a command, and runs it in the project's folder.
func run(name string, args ...string) error {
	root, err := tools.Root()
	if err != nil {
		return err
	}
	say(name + " " + strings.Join(args, " "))
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = root, os.Stdin, os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s %s: %w", name, args[0], err)
	}
	return nil
}

func say(text string) { fmt.Fprintln(os.Stderr, "==", text) }
