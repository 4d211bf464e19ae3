package study_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

type puzzle struct {
	Number, Count, WinIn int
	Rules                game.Rules
	Position             game.Position
}

type judgement struct {
	Verdict, Reply, ReplyPosition string
	Flaw                          struct{ Kind string }
}

func ask[T any](t *testing.T, s *server.Server, method, path string, body any) (answer T) {
	t.Helper()
	client.Check(t, client.Guest{URL: s.URL}.Call(method, "/api/puzzles/"+path, body, &answer))
	return answer
}

func (z puzzle) judge(t *testing.T, s *server.Server, moves ...string) judgement {
	t.Helper()
	return ask[judgement](t, s, http.MethodPost, fmt.Sprint(z.Number, "/moves"), client.Object{"moves": moves})
}

func (z puzzle) best(t *testing.T, s *server.Server, moves ...string) string {
	t.Helper()
	return ask[struct{ Best string }](t, s, http.MethodPost, fmt.Sprint(z.Number, "/hints"), client.Object{"moves": append([]string{}, moves...)}).Best
}

// solve plays a puzzle's solution on the page.
func (z puzzle) solve(t *testing.T, s *server.Server, p *browser.Page) {
	t.Helper()
	var moves []string
	for range z.WinIn {
		moves = append(moves, z.best(t, s, moves...))
		board.Tap(p, moves[len(moves)-1])
		answer := z.judge(t, s, moves...)
		if answer.Verdict == "solved" {
			break
		}
		board.See(p, answer.ReplyPosition)
		p.SeeText("#headline", "That’s it")
		moves = append(moves, answer.Reply)
	}
	p.SeeText("#headline", "Solved!")
}

func TestThePuzzleOfTheDayIsSolvedAndRemembered(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/puzzles")
	ada.SeeText("h1", "Puzzle of the day")
	daily := ask[puzzle](t, s, http.MethodGet, browser.Eval[string](ada, "puzzle.dataset.number"), nil)
	board.See(ada, daily.Position.String())
	ada.SeeText("#headline", fmt.Sprint("Win in ", daily.WinIn))
	daily.solve(t, s, ada)
	ada.SeeText("#detail", "Without a hint")

	ada.Reload()
	ada.SeeText("#detail", "You have solved this one")

	ada.Tap("#next")
	browser.WaitValue(ada, true, `![undefined, %s].includes(window.puzzle?.dataset.number)`, fmt.Sprint(daily.Number))
	ada.SeeText("#headline", "Win in 2")
	ada.SeeText("#tally", fmt.Sprint("1 of ", daily.Count))
	browser.WaitValue(ada, fmt.Sprint(daily.Number, ", solved"), `document.querySelector("#puzzles .solved").ariaLabel`)
}

func TestAWrongMoveIsTakenBackAndHintsLeadOn(t *testing.T) {
	s := server.Start(t)
	first := ask[puzzle](t, s, http.MethodGet, "1", nil)
	moves := first.Rules.AppendMoves(nil, first.Position)
	wrong := moves[slices.IndexFunc(moves, func(m game.Move) bool { return first.judge(t, s, m.String()).Verdict == "wrong" })]

	ada := browser.New(t, "Ada", browser.Desktop)
	ada.Go(s.URL + "/puzzles/1")
	board.Tap(ada, wrong.String())
	ada.SeeText("#headline", "Not that one")
	ada.SeeText("#detail", wrong.String())
	ada.See(board.Ready)
	board.See(ada, first.Position.String())

	ada.Tap("#hint")
	ada.See(".mark, .reserve.marked")
	expect(t, "the arrows of a first hint", ada.Count(".board-hint *"), 0)
	ada.Tap("#hint")
	ada.See(".board-hint .arrow")
	ada.SeeText("#detail", first.best(t, s))
	ada.Reload()
	first.solve(t, s, ada)
	ada.SeeText("#detail", "With a little help")

	ada.Tap("#restart")
	board.See(ada, first.Position.String())
	ada.See(board.Ready)

	expect(t, "the status past the last puzzle", ada.Go(fmt.Sprint(s.URL, "/puzzles/", first.Count+1)), http.StatusNotFound)
	ada.SeeText("main", fmt.Sprint("from 1 to ", first.Count))
}
