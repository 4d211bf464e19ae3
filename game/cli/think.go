package cli

import (
	"context"
	"flag"
	"fmt"
	"strings"
	"time"

	"siam/game"
	"siam/game/cli/command"
	"siam/game/engine"
)

func best(ctx context.Context, c *command.Call) error {
	position, rules, limitsOf := positionFlag(c.Flags), rulesFlag(c.Flags), limitFlags(c.Flags, time.Second)
	if _, err := c.Parse(); err != nil {
		return err
	}
	limits, err := limitsOf()
	if err != nil {
		return err
	}
	started := time.Now()
	result, err := engine.Search(ctx, *rules, []game.Position{*position}, limits)
	if err != nil {
		return command.Wrongf("%w", err)
	}
	c.Stdout.Printf("%s\n%s\nline %s\ndepth %d, %d nodes, %v\n", result.Best, outlook(result),
		strings.Trim(fmt.Sprint(result.Line), "[]"), result.Depth, result.Nodes, time.Since(started).Round(time.Millisecond))
	return nil
}

func analyze(ctx context.Context, c *command.Call) error {
	limitsOf := limitFlags(c.Flags, 200*time.Millisecond)
	files, err := c.Parse()
	if err != nil {
		return err
	}
	limits, err := limitsOf()
	if err != nil {
		return err
	}
	record, err := readRecord(c, files[0])
	if err != nil {
		return err
	}
	status := newProgress(c.Stderr)
	report, err := engine.Review(record, func(p game.Position) (engine.Result, error) {
		if err := ctx.Err(); err != nil {
			return engine.Result{}, err
		}
		status.show("ply %d of %d", p.Ply()-record.Start.Ply(), len(record.Moves))
		return engine.Search(ctx, record.Rules, []game.Position{p}, limits)
	})
	if err != nil {
		return err
	}
	c.Stdout.Printf("%s", annotated(record, report))
	return nil
}

// annotated adds the report to the record's own comments.
func annotated(record game.Record, report engine.Report) game.Record {
	comments := map[int]string{0: record.Comments[0]}
	for i, ply := range report.Plies[:len(record.Moves)] {
		remark := outlook(report.Plies[i+1].Result)
		if ply.Judgement != "" {
			remark += fmt.Sprintf("; a %s, %s was better", ply.Judgement, ply.Best)
		}
		if i == report.TurningPoint {
			remark += "; the turning point"
		}
		if own := record.Comments[i+1]; own != "" {
			remark = own + " / " + remark
		}
		comments[i+1] = remark
	}
	record.Comments = comments
	return record
}

func outlook(result engine.Result) string {
	sides := [...]string{game.Elephants: "elephants", game.Rhinos: "rhinos"}
	switch win := result.Win; {
	case win == nil:
		return fmt.Sprintf("elephants %.0f%%", 100*result.Chance)
	case win.In == 0:
		return sides[win.Side] + " win"
	default:
		return fmt.Sprintf("%s win in %d", sides[win.Side], win.In)
	}
}

// limitFlags adds -time, -nodes and -depth. With none of them given, a search takes the usual time.
func limitFlags(flags *flag.FlagSet, usual time.Duration) func() (engine.Limits, error) {
	var limits engine.Limits
	flags.DurationVar(&limits.Time, "time", 0, fmt.Sprintf("how long to think about a position (%v when there is no other limit)", usual))
	flags.Int64Var(&limits.Nodes, "nodes", 0, "how many positions to look at; the result is then always the same")
	flags.IntVar(&limits.Depth, "depth", 0, "how many plies to look ahead")
	return func() (engine.Limits, error) {
		if limits.Time < 0 || limits.Nodes < 0 || limits.Depth < 0 {
			return limits, command.Wrongf("-time, -nodes and -depth can't be negative")
		}
		if limits == (engine.Limits{}) {
			limits.Time = usual
		}
		return limits, nil
	}
}
