package engine_test

import (
	"context"
	"fmt"
	"log"

	"siam/game"
	"siam/game/engine"
)

// Find the move that wins. A limit of nodes gives the same result every time.
func Example() {
	position, err := game.ParsePosition("...../...../...eo/...../..... r")
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Search(context.Background(), game.Rules{}, []game.Position{position}, engine.Limits{Nodes: 1000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Best, "wins for", result.Win.Side, "in", result.Win.In)
	// Output: d3x wins for r in 1
}
