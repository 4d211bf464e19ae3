package cli

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"siam/game/internal/eval"
	"siam/game/internal/search"
	"siam/game/internal/selfplay"
)

const playerHelp = `A PLAYER is settings with commas between them, as in "time=5ms,without=futility":
  nodes=N, depth=N  limits for each move
  time=D            processor time for each move
  noise=N           the largest random bonus of a move; 256 is one unit of log-odds
  weights=FILE      an evaluation from siam tune
  without=NAME      turns off futility, reduction or extension
or one of these:
  level=N           a level of the computer, which nodes and time may cut short
  minimax=N         a plain search to depth N
  random            any legal move`

var techniques = map[string]search.Technique{
	"futility": search.Futility, "reduction": search.Reduction, "extension": search.Extension,
}

type playerSpec struct {
	search.Settings
	level, minimax int
}

func parsePlayer(text string) (selfplay.Player, error) {
	switch text {
	case "":
		return nil, errors.New("name a player, such as level=3 or nodes=10000")
	case "random":
		return selfplay.Random, nil
	}
	spec := playerSpec{Settings: search.Settings{Clock: processorTime}}
	for setting := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
		if err := spec.set(name, value); err != nil {
			return nil, fmt.Errorf("%s: %w", setting, err)
		}
	}
	shaped := spec.Depth != 0 || spec.Noise != 0 || spec.Model != nil || spec.Without != 0
	switch {
	case spec.minimax != 0 && strings.Contains(text, ","), spec.level != 0 && shaped:
		return nil, errors.New("minimax takes no other setting, and level only nodes and time")
	case spec.minimax != 0:
		return selfplay.Minimax(spec.minimax), nil
	case spec.level != 0:
		return selfplay.AtLevel(spec.level, spec.Settings), nil
	case spec.Nodes == 0 && spec.Depth == 0 && spec.Time == 0:
		return nil, errors.New("a player needs a limit: nodes, depth or time")
	}
	return selfplay.Searching(spec.Settings), nil
}

func (p *playerSpec) set(name, value string) (err error) {
	number := func(most int) int {
		n, bad := strconv.Atoi(value)
		if bad != nil || n < 1 || n > most {
			err = fmt.Errorf("it takes a number from 1 to %d", most)
		}
		return n
	}
	switch name {
	case "nodes":
		p.Nodes = int64(number(2_000_000_000))
	case "depth":
		p.Depth = number(search.MaxDepth)
	case "noise":
		p.Noise = number(10 * eval.Scale)
	case "level":
		p.level = number(search.Levels)
	case "minimax":
		p.minimax = number(5)
	case "time":
		if p.Time, err = time.ParseDuration(value); err != nil || p.Time <= 0 {
			return errors.New("it takes a time such as 20ms")
		}
	case "weights":
		var weights *eval.Weights
		if weights, err = readWeights(value); err == nil {
			p.Model = eval.NewModel(weights)
		}
	case "without":
		if techniques[value] == 0 {
			return errors.New("the techniques are futility, reduction and extension")
		}
		p.Without |= techniques[value]
	default:
		return errors.New("there is no such setting")
	}
	return err
}

func readWeights(path string) (*eval.Weights, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return eval.ReadWeights(file)
}
