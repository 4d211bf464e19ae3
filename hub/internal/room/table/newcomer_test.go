package table

import (
	"testing"
	"time"

	"siam/game"
	"siam/hub/internal/guest"
	"siam/hub/internal/refusal"
)

// letIn has a guest ask for the seat of Bo, who is away, and Ada say yes.
func (s *story) letIn(who guest.ID) {
	s.Helper()
	side, _ := s.sideOf(bo)
	s.left[side] = s.now
	s.do(who, AskSeat{side})
	s.do(ada, AnswerSeat{s.Viewer(who).Seating.Asking, true})
	s.left[side] = time.Time{}
}

func TestOnlyTheOpponentLetsSomeoneIntoAnAbsentPlayersSeat(t *testing.T) {
	s := seated(t, Setup{Maker: bo})
	s.play("@a1N")
	s.refuses(cy, AskSeat{game.Rhinos}, refusal.NotAllowed)
	s.left[game.Rhinos] = s.now
	s.refuses(ada, AskSeat{game.Rhinos}, refusal.AlreadySeated)
	s.do(cy, AskSeat{game.Rhinos})
	code := s.Viewer(cy).Seating.Asking
	s.is(s.Viewer(ada).Seating.Asked, code)
	s.refuses("di", AskSeat{game.Rhinos}, refusal.NotAllowed)
	s.refuses(cy, AnswerSeat{code, true}, refusal.NotSeated)
	s.refuses(bo, AnswerSeat{code, true}, refusal.NotAllowed)
	s.refuses(ada, AnswerSeat{"else", true}, refusal.Stale)
	s.do(ada, AnswerSeat{code, true})

	s.is([]any{s.Viewer(cy).You, s.Viewer(cy).Maker, s.Viewer(bo).You, s.Viewer(bo).Seating.Shared}, "[r false r 1]")
	s.is(s.Index().Members, []guest.ID{ada, bo, cy})
	s.is(new(s.Card()).Holds(cy, game.Rhinos), true)
	s.refuses(cy, IssueCarry{"digest"}, refusal.NotAllowed)
	s.refuses(cy, ThrowOut{}, refusal.Stale)
	s.refuses(ada, ThrowOut{}, refusal.Stale)

	s.do("di", AskSeat{game.Rhinos})
	s.do(ada, AnswerSeat{Code: s.askCode()})
	s.is(s.Viewer("di").Seating.Lost, SeatRefused)
	s.refuses("di", AskSeat{game.Rhinos}, refusal.NotAllowed)
}

func TestThrowingANewcomerOutUndoesAllThatTheyDid(t *testing.T) {
	for name, mischief := range map[string]func(*story){
		"a bad move and a resignation": func(s *story) { s.do(cy, s.move("@a5S")); s.play("a1E"); s.do(cy, Resign{}) },
		"a lost rematch too":           func(s *story) { s.do(cy, Resign{}); s.agree(Rematch, cy, ada); s.do(cy, Resign{}) },
		"a takeback and a new name":    func(s *story) { s.do(cy, Rename{Name: "Fool"}); s.agree(Takeback, ada, cy) },
		"giving the seat away":         func(s *story) { s.do(cy, Resign{}); s.do(cy, Stand{}); s.do("di", Sit{game.Rhinos, "Di"}) },
		"through a second newcomer":    func(s *story) { s.letIn("di"); s.do("di", s.move("@a5S")); s.do(cy, Resign{}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := seated(t, timed(time.Minute, 0))
			s.play("@a1N")
			s.letIn(cy)
			s.do(cy, Say{Text: "I give up"})
			before := s.Table
			s.wait(time.Second)
			mischief(s)
			s.wait(time.Hour)
			spoilt := s.Table
			s.do(bo, ThrowOut{})

			s.is([]any{s.Game.Number, s.Game.Moves(), s.Game.Result, s.Score, len(s.Past), len(s.Chat), s.leftAt(s.now)}, "[1 [@a1N] <nil> [0 0] 0 0 [60000 60000]]")
			s.is([]Player{*s.Seats[0], *s.Seats[1]}, []Player{*before.Seats[0], *before.Seats[1]})
			s.is([]any{s.Viewer(cy).You, s.Viewer(cy).Seating.Lost, s.Viewer("di").You, s.ResetAt()}, []any{"", ThrownOut, "", s.V})
			s.is(len(s.Summary(&spoilt).Parts), 0)
			s.play("@e5S")
		})
	}
}

func TestThrowingOutANewcomerWhoDidNothingKeepsTheGame(t *testing.T) {
	s := seated(t, Setup{})
	s.letIn(cy)
	s.play("@a1N", "@a5S")
	s.do(bo, ThrowOut{})
	s.is(s.Game.Moves(), "[@a1N @a5S]")
	s.is(s.Seated(cy), false)
}

func TestTheRightToThrowOutGoesWithTheSeat(t *testing.T) {
	s := seated(t, Setup{})
	s.letIn(cy)
	s.do(cy, Resign{})
	s.do("", Reseat{From: bo, To: "laptop"})
	s.is(s.Viewer(bo).Seating.Lost, SeatCarried)
	s.do("laptop", ThrowOut{})
	s.is([]any{s.Game.Result, s.Viewer("laptop").You, s.Viewer(bo).You}, "[<nil> r ]")
}

func TestAThrownOutNewcomerDoesNotReturnWithTheOpponentsUndo(t *testing.T) {
	s := seated(t, Setup{})
	s.letIn(cy)
	s.left[game.Elephants] = s.now
	s.do("di", AskSeat{game.Elephants})
	s.do(bo, AnswerSeat{s.askCode(), true})
	s.do("di", s.move("@a1N"))
	s.do(cy, Resign{})
	s.do(bo, ThrowOut{})
	s.is([]any{s.Game.Moves(), s.Seated("di")}, "[[@a1N] true]")
	s.do(ada, ThrowOut{})
	s.is([]any{s.Game.Moves(), s.Seated(cy), s.Seated("di")}, "[[] false false]")
}

func TestThrowingOutKeepsTheGamesOfOtherPeople(t *testing.T) {
	s := seated(t, Setup{})
	s.play("@a1N")
	s.letIn(cy)
	s.do(cy, Resign{})
	s.do(cy, Stand{})
	s.do("di", Sit{game.Rhinos, "Di"})
	s.do(ada, Resign{})
	spoilt := s.Table
	s.do(bo, ThrowOut{})
	s.is([]any{s.Game.Number, s.Game.Moves(), s.Game.Result, len(s.Past)}, "[2 [@a1N] <nil> 1]")
	part := s.Summary(&spoilt).Parts[0]
	s.is([]any{part.Number, part.Members}, []any{1, []guest.ID{ada, "di"}})
}

func TestARoomBoundsTheNewcomersThatItCanUndo(t *testing.T) {
	s := seated(t, Setup{})
	for range maxUndoable {
		s.letIn(cy)
		s.do(cy, Stand{})
		s.do(bo, Sit{game.Rhinos, "Bo"})
	}
	s.left[game.Rhinos] = s.now
	s.refuses(cy, AskSeat{game.Rhinos}, refusal.NotAllowed)
	s.do("", Reseat{From: ada, To: "laptop"})
	s.do(bo, ThrowOut{})
	s.is([]any{s.Viewer("laptop").You, len(s.Newcomers)}, "[e 0]")
}

func TestAGameFinishedInASharedSeatIsTheNewcomersToo(t *testing.T) {
	s := seated(t, Setup{})
	s.letIn(cy)
	s.do(ada, Resign{})
	s.agree(Rematch, cy, ada)
	s.is(s.Snapshot(cy, s.now).Games[0].You, "r")
	part := s.Summary(New("")).Parts[0]
	s.is([]any{part.Members, new(part.Head.(Card)).Holds(cy, game.Rhinos)}, []any{[]guest.ID{ada, bo, cy}, true})
}

func TestACarriedSeatEndsAWaitInTheQueueAndNeverGoesToTheOpponent(t *testing.T) {
	s := seated(t, Setup{})
	s.do(cy, JoinQueue{"Cy"})
	s.do(bo, IssueCarry{guest.Digest("code")})
	_, err := s.Decide(Carry{"code"}, Call{Guest: "di", Person: guest.Person{Browser: "di", Joined: []guest.ID{ada}}, Now: s.now})
	s.is(err, errAlreadySeated)
	s.do(cy, Carry{"code"})
	s.is(len(s.Queue), 0)
}
