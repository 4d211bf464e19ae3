package wire

import (
	"slices"

	"siam/game"
	"siam/views/text"
)

// Options is all that a page needs to let someone move, since it knows no rules.
type Options struct {
	// Dests lists where each animal may go, facing any way. The reserve is "@",
	// as an origin and as a goal, and an animal's own cell means a turn.
	Dests   map[game.Cell][]string `json:"dests"`
	Pushes  []Push                 `json:"pushes"`
	Threats []Push                 `json:"threats,omitempty"` // the waiting side's pushes
	Refused []Refused              `json:"refused,omitempty"`
}

// Push explains a push, legal or not.
type Push struct {
	Move     game.Move   `json:"move"`
	Side     game.Side   `json:"side"`
	From     game.Cell   `json:"from"`
	Facing   game.Facing `json:"facing"`
	Line     []Pushed    `json:"line"`
	Strength int         `json:"strength"`
	Rocks    int         `json:"rocks"`
	Why      string      `json:"why,omitempty"`     // the reason against an illegal push
	Falls    *game.Cell  `json:"falls,omitempty"`   // the cell whose piece would leave the board
	Winner   *game.Side  `json:"winner,omitempty"`  // if that piece is a rock
	Nearest  *game.Cell  `json:"nearest,omitempty"` // the cell of the animal that would win it
}

// Pushed is a piece in a push's line, and what it adds to the strength.
type Pushed struct {
	Cell   game.Cell  `json:"cell"`
	Piece  game.Piece `json:"piece"`
	Weight int        `json:"weight"`
}

// OptionsOf describes a position, with or without the waiting side's pushes.
func OptionsOf(rules game.Rules, p game.Position, threats bool, lang text.Lang) Options {
	options := Options{Dests: map[game.Cell][]string{}, Pushes: pushesOf(rules, p, lang)}
	var buffer [160]game.Move
	for _, move := range rules.AppendMoves(buffer[:0], p) {
		if move.Action() == game.ActionPush || move.Action() == game.ActionEntryPush {
			continue
		}
		if dests, to := options.Dests[move.From()], move.To().String(); !slices.Contains(dests, to) {
			options.Dests[move.From()] = append(dests, to)
		}
	}
	options.Refused = refusedIn(rules, p, options.Dests, lang)
	if threats {
		options.Threats = pushesOf(rules, p.WithTurn(p.Turn().Other()), lang)
	}
	return options
}

func pushesOf(rules game.Rules, p game.Position, lang text.Lang) []Push {
	pushes := []Push{}
	for _, push := range rules.Pushes(p) {
		told := Push{
			Move: push.Move, Side: push.Side, From: push.Move.From(), Facing: push.Facing,
			Strength: push.Strength, Rocks: push.Rocks,
		}
		for _, pushed := range push.Line {
			told.Line = append(told.Line, Pushed(pushed))
		}
		if push.Fault != nil {
			told.Why = push.Fault.Tell(lang.Format)
		}
		if push.Falls {
			told.Falls = &push.Line[len(push.Line)-1].Cell
		}
		if push.Outcome.Over {
			told.Winner, told.Nearest = &push.Outcome.Winner, &push.Nearest
		}
		pushes = append(pushes, told)
	}
	return pushes
}

// Moves is the answer of POST /api/moves.
type Moves struct {
	Moves   []LegalMove `json:"moves"`
	Options Options     `json:"options"`
}

// LegalMove is a move and what it leads to.
type LegalMove struct {
	Move     game.Move     `json:"move"`
	Position game.Position `json:"position"`
	Winner   *game.Side    `json:"winner,omitempty"`
}

// MovesOf lists a position's legal moves.
func MovesOf(rules game.Rules, p game.Position, lang text.Lang) (Moves, error) {
	answer := Moves{Moves: []LegalMove{}, Options: OptionsOf(rules, p, true, lang)}
	for _, move := range rules.AppendMoves(nil, p) {
		next, outcome, err := rules.Play(p, move)
		if err != nil {
			return Moves{}, err
		}
		legal := LegalMove{Move: move, Position: next}
		if outcome.Over {
			legal.Winner = &outcome.Winner
		}
		answer.Moves = append(answer.Moves, legal)
	}
	return answer, nil
}
