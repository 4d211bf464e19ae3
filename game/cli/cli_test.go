package cli_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"siam/game/cli"
)

const record = "[Elephants \"Ada\"]\n1. @d5S {bold} @a1N 2. d5d4S a1E 3. d4x a1@ 4. d3x @a2E 5. d2x"

// run splits a command line at each |, so that arguments may hold spaces.
func run(ctx context.Context, line, input string) (exit int, stdout, stderr string) {
	var out, errs strings.Builder
	exit, _ = cli.Run(ctx, strings.Split(line, "|"), strings.NewReader(input), &out, &errs)
	return exit, out.String(), errs.String()
}

func TestCommands(t *testing.T) {
	file := filepath.Join(t.TempDir(), "game.siam")
	if err := os.WriteFile(file, []byte(record), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"perft|-depth|0":                `^1\n$`,
		"perft|-depth|2":                `^3840\n$`,
		"perft|-depth|1|-rules|crosses": `^56\n$`,
		"perft|-depth|1|-position|...../...../..Eo./...../..... e": `^80\n$`,
		"replay|" + file: `^\Q...../...../.oo../e..../...S. r - 9\E\n1-0\n$`,
		"replay|-":       `r - 9\n`,
		"best|-position|...../...../...eo/...../..... r":           `^d3x\nrhinos win in 1\n`,
		"best|-nodes|1000|-rules|walls":                            `^@\w+\nelephants \d+%\n`,
		"analyze|" + file + "|-nodes|5000":                         `(?s)Ada.*@d5S \{bold / elephants \d+%.*was better; the turning point.*d2x\s\{elephants win\}\s1-0`,
		"match|-a|level=3|-b|random|-games|4":                      `^level=3 against random: 100.0% ± .*\(4 won, 0 drawn, 0 lost\)`,
		"match|-a|time=1ms,without=futility|-b|minimax=1|-games|2": `plies a game`,
		"mine|-theme|trap|-count|2":                                `^(trap\t\S+ [er] - [01]\t[a-e][1-5]x\n){2}$`,
		"mine|-win-in|2|-count|2|-rules|entryPush":                 `^(2\t\S+ [er] - [01]\tentryPush\n){2}$`,
		"book|-starts|1|-games|2|-rules|boxed":                     `^(@[a-e][1-5][NESW]\s){4}entryPush blocked=c1,c5 blockedPlies=4\n$`,
		"match|-help":                                              `(?s)^Usage: siam match.*without=NAME.*-games`,
	} {
		if exit, stdout, stderr := run(t.Context(), line, record); exit != 0 || !regexp.MustCompile(want).MatchString(stdout) {
			t.Errorf("%s: exit %d\n%s%s", line, exit, stdout, stderr)
		}
	}
}

func TestFailuresSayWhy(t *testing.T) {
	for line, want := range map[string]struct {
		exit int
		why  string
	}{
		"perft":                              {2, "-depth takes a number from 0 to 9"},
		"perft|-depth|1|-rules|noExit":       {2, "no rule is called noExit"},
		"perft|-depth|1|-rules|blocked=c3":   {2, "c3 cannot be blocked"},
		"best|-position|..o../.....|e":       {2, "a position looks like"},
		"best|-rules|oneExit|entryPush":      {2, "needs quotes"},
		"best|-time|-1s":                     {2, "negative"},
		"replay":                             {2, "name a file"},
		"replay|missing.siam":                {1, "missing.siam"},
		"replay|-":                           {1, "line 1, @a1N: a1 is not empty"},
		"match|-a|level=9|-b|random":         {2, "-a: level=9: it takes a number from 1 to 5"},
		"match|-a|random|-b|noise=3":         {2, "-b: a player needs a limit"},
		"match|-a|random|-b|random|-games|3": {2, "even number"},
		"book|-games|1":                      {2, "-games from 2"},
		"book|-check|-rules|oneExit":         {1, "no opening for these rules"},
		"tune":                               {2, "-out"},
		"mine|-theme|fork":                   {2, "-theme is one of"},
		"mine|-rules|blocked=b2,c2,d2,a3":    {1, "no rock that can be pushed off"},
	} {
		if exit, stdout, stderr := run(t.Context(), line, "@a1N @a1N"); exit != want.exit || stdout != "" || !strings.Contains(stderr, want.why) {
			t.Errorf("%s: exit %d\n%s%s", line, exit, stdout, stderr)
		}
	}
}

func TestLongCommandsCanBeInterrupted(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, line := range []string{"perft|-depth|9", "analyze|-", "match|-a|level=5|-b|level=5", "mine", "tune|-out|" + t.TempDir() + "/w"} {
		if exit, stdout, stderr := run(ended, line, record); exit != 1 || stdout != "" || !strings.Contains(stderr, "interrupted") {
			t.Errorf("%s: exit %d\n%s%s", line, exit, stdout, stderr)
		}
	}
}

func TestTunedWeightsCanPlay(t *testing.T) {
	file := filepath.Join(t.TempDir(), "weights.gz")
	for _, line := range []string{"tune|-rounds|1|-positions|100|-nodes|1|-out|" + file, "match|-games|2|-b|random|-a|depth=1,weights=" + file} {
		if exit, _, stderr := run(t.Context(), line, ""); exit != 0 {
			t.Fatalf("%s: %s", line, stderr)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteFailsTheCommand(t *testing.T) {
	var stderr strings.Builder
	if exit, _ := cli.Run(t.Context(), []string{"perft", "-depth", "1"}, nil, fullDisk{}, &stderr); exit != 1 || !strings.Contains(stderr.String(), "no space") {
		t.Errorf("exit %d: %s", exit, &stderr)
	}
}

func TestOtherCommandsAreLeftAlone(t *testing.T) {
	for _, args := range [][]string{nil, {"party"}, {"-addr", ":80"}} {
		if _, known := cli.Run(t.Context(), args, nil, nil, nil); known {
			t.Errorf("%q is taken", args)
		}
	}
}
