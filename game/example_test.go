package game_test

import (
	"fmt"
	"log"
	"strings"

	"siam/game"
)

// Play moves from the start, and learn why one is illegal.
func Example() {
	var rules game.Rules // the standard game
	position := game.Start()
	for _, text := range []string{"@a3E", "@e3W", "a3x"} {
		move, err := game.ParseMove(text)
		if err == nil {
			position, _, err = rules.Play(position, move)
		}
		if err != nil {
			fmt.Printf("%s: %v\n", text, err)
		}
	}
	fmt.Println(position)
	// Output:
	// a3x: three rocks need strength 3, and this push has 0
	// ...../...../Eooow/...../..... e - 2
}

func ExampleReadRecord() {
	record, err := game.ReadRecord(strings.NewReader(`
		[Elephants "Ada"]
		1. @d5S @a1N 2. d5d4S a1E 3. d4x a1@ 4. d3x @a2E 5. d2x`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(record.Elephants, len(record.Moves), record.Result)
	// Output: Ada 9 1-0
}
