package selfplay

import (
	"context"
	"math"
	"math/rand/v2"

	"siam/game"
	"siam/game/internal/board"
	"siam/game/internal/eval"
	"siam/game/internal/search"
)

// Tuning learns weights by temporal differences. Each round plays games with
// the weights so far, and then fits them to what the searches went on to find.
type Tuning struct {
	Rounds int
	// Positions is how many a round plays, and Nodes the search for each.
	Positions int
	Nodes     int64
	// Rate is the step of learning in the first round. It falls to a tenth by the last.
	Rate float64
	Seed uint64
}

// Round reports on a round of tuning.
type Round struct {
	Number, Games, Draws int
	// Error is the root mean square by which the round's weights missed their
	// targets, in positions that they had not been fitted to.
	Error float64
}

const (
	// lambda is how much of a target comes from later in the game, rather than the next search.
	lambda = 0.6
	// strayRate is how often a move is random, so that bad positions are learnt too.
	strayRate = 0.03
	// keptRounds is for how many rounds a position is learnt from.
	keptRounds = 8
	// decay pulls the weights of rare features toward zero.
	decay = 0.002
	// prior is the evidence that every feature starts with, and fading how
	// much of the rest outlasts a round.
	prior, fading = 10, 0.8
)

// sample is a position, with the chance that its side to move turned out to have.
type sample struct {
	state  board.State
	rules  board.Rules
	target float32
}

type tuner struct {
	Tuning
	weights  *eval.Weights
	random   *rand.Rand
	searcher search.Searcher
	lister   eval.Lister
	features []int32
	// evidence is the squared errors that each feature has met.
	evidence [2][eval.Features]float32
}

// Run improves weights in place, and calls report after each round.
func (t Tuning) Run(ctx context.Context, weights *eval.Weights, report func(Round) error) error {
	tn := &tuner{Tuning: t, weights: weights, random: rand.New(rand.NewPCG(t.Seed, 0))}
	var samples []sample
	for number := 1; number <= t.Rounds; number++ {
		round := Round{Number: number}
		fresh := tn.gather(ctx, &round)
		if err := ctx.Err(); err != nil {
			return err
		}
		round.Error = tn.fit(fresh, 0)
		samples = append(samples[max(0, len(samples)-(keptRounds-1)*t.Positions):], fresh...)
		tn.fit(samples, t.Rate*math.Pow(0.1, float64(number-1)/float64(max(t.Rounds-1, 1))))
		for i := range eval.Features {
			tn.evidence[0][i] *= fading
			tn.evidence[1][i] *= fading
		}
		if err := report(round); err != nil {
			return err
		}
	}
	return nil
}

func (t *tuner) gather(ctx context.Context, round *Round) (samples []sample) {
	settings := search.Settings{Nodes: t.Nodes, Model: eval.NewModel(t.weights), Noise: eval.Scale / 8}
	for len(samples) < t.Positions && ctx.Err() == nil {
		rules := t.drawRules()
		judge := settings.Model.Judge(rules)
		var played []sample
		var strayed []bool
		_, winner := playOut(ctx, rules, opening(t.random, rules, t.random.IntN(9)), func(positions []board.State) board.Move {
			state := &positions[len(positions)-1]
			settings.Seed = t.random.Uint64()
			result := t.searcher.Search(ctx, rules, positions, settings)
			stray := t.random.Float64() < strayRate
			played, strayed = append(played, sample{*state, rules, float32(eval.Chance(result.Score))}), append(strayed, stray)
			if stray {
				return randomMove(t.random, rules, state)
			}
			return result.Move
		})
		round.Games++
		if winner == board.NoWinner {
			round.Draws++
		}
		for i := len(played) - 1; i >= 0; i-- {
			// What follows a random move says nothing of the position before it.
			if i+1 < len(played) && !strayed[i] {
				played[i].target += lambda * (1 - played[i+1].target - played[i].target)
			}
			if !judge.Verdict(&played[i].state).Wins {
				samples = append(samples, played[i])
			}
		}
	}
	return samples
}

// drawRules favours the presets, and now and then blocks any cells.
func (t *tuner) drawRules() board.Rules {
	presets := game.Presets()
	var rules game.Rules
	switch roll := t.random.IntN(20); {
	case roll < 9:
	case roll < 12:
		rules.EntryPush = true
	case roll < 17:
		rules = presets[1+t.random.IntN(len(presets)-1)].Rules
	default:
		for rules.Blocked == 0 {
			var try game.Rules
			for range 1 + t.random.IntN(game.MaxBlocked) {
				try.Blocked |= game.CellsOf(game.Cell(t.random.IntN(board.Cells)))
			}
			if try.CheckStart(game.Start()) == nil && try.Winnable(game.Start()) {
				rules = try
			}
		}
		rules.EntryPush = t.random.IntN(3) == 0
	}
	rules.OneExit = t.random.IntN(5) == 0
	return search.RulesOf(rules)
}

// fit makes one pass of logistic regression in random order, and returns the
// error that it met. A feature's steps shrink as it gathers evidence (AdaGrad),
// so common features settle while rare ones still learn.
func (t *tuner) fit(samples []sample, rate float64) float64 {
	var squares float64
	weights := [...]*[eval.Features]float32{&t.weights.Shared, &t.weights.EntryPush}
	for _, i := range t.random.Perm(len(samples)) {
		s := &samples[i]
		t.features = t.lister.Append(t.features[:0], &s.state, &s.rules)
		blocks := weights[:1]
		if s.rules.EntryPush {
			blocks = weights[:]
		}
		var odds float32
		for _, block := range blocks {
			for _, feature := range t.features {
				odds += block[feature]
			}
		}
		miss := s.target - float32(1/(1+math.Exp(-float64(odds))))
		if squares += float64(miss * miss); rate == 0 {
			continue
		}
		for b, block := range blocks {
			for _, feature := range t.features {
				evidence := &t.evidence[b][feature]
				*evidence += miss * miss
				block[feature] += float32(rate) * (miss - decay*block[feature]) / float32(math.Sqrt(float64(*evidence+prior)))
			}
		}
	}
	return math.Sqrt(squares / float64(len(samples)))
}
