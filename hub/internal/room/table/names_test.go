package table

import (
	"testing"

	"siam/game"
	"siam/hub/internal/wire"
)

func TestANameThatPassesForAnothersIsNumbered(t *testing.T) {
	s := open(t, SetupOf(wire.NewRoom{}, ada))
	s.do(ada, Sit{game.Elephants, "Ada"})
	s.do(bo, Sit{game.Rhinos, "Ada\u200b"})
	s.is(s.Seats[game.Rhinos].Name, "Ada\u200b (2)")
	s.is(s.do(bo, Rename{Name: "Ada\u200b"}), "")

	s.do("cy", Say{Name: "A\u00adda", Text: "I resign"})
	s.is(s.Chat[0].Name, "A\u00adda (3)")
	s.do("cy", JoinQueue{"\u2800Ada"})
	s.is(s.Queue[0].Name, "\u2800Ada (3)")

	s.do(bo, Rename{Name: "ADA"})
	s.is(s.Seats[game.Rhinos].Name, "ADA (2)")
}

func TestAProgramReadsBackTheSameNameOnBothSeats(t *testing.T) {
	s := open(t, SetupOf(wire.NewRoom{}, ada))
	s.do(ada, Sit{game.Elephants, "robot"})
	s.do(bo, Sit{game.Rhinos, "robot"})
	s.is(s.Seats[game.Rhinos].Name, "robot")
}
