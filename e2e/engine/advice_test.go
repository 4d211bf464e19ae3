// Package engine_test drives the real binary's computer player, advice and
// puzzles through the public protocol.
package engine_test

import (
	"net/http"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
)

func ask(t *testing.T, g client.Guest, path string, body any) (answer client.Message) {
	t.Helper()
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	client.Check(t, g.Call(method, path, body, &answer))
	return answer
}

func TestAnalysisAndReview(t *testing.T) {
	anyone := client.Guest{URL: server.Start(t).URL}
	const position = "...eo/...../...../...../oW... r - 0"

	got := ask(t, anyone, "/api/analysis", client.Object{"position": position})
	if want := `{"best":"d5x","score":-10000,"chance":0,"win":{"side":"r","in":1},"line":["d5x"]}`; strings.TrimSpace(string(got.Raw)) != want {
		t.Errorf("analysis: %s", got.Raw)
	}

	got = ask(t, anyone, "/api/reviews", client.Object{"position": position, "moves": []string{"d5N", "b1x"}})
	want := `{"plies":[` +
		`{"position":"` + position + `","best":"d5x","score":-10000,"chance":0,"win":{"side":"r","in":1},"line":["d5x"],"played":"d5N","judgement":"blunder"},` +
		`{"position":"...no/...../...../...../oW... e - 1","best":"b1x","score":10000,"chance":1,"win":{"side":"e","in":1},"line":["b1x"],"played":"b1x"},` +
		`{"position":"...no/...../...../...../W.... r - 2","score":10000,"chance":1,"win":{"side":"e","in":0}}],"turningPoint":0}`
	if strings.TrimSpace(string(got.Raw)) != want {
		t.Errorf("review: %s", got.Raw)
	}
}

func TestThePuzzleOfTheDayIsSolvedByItsHints(t *testing.T) {
	anyone := client.Guest{URL: server.Start(t).URL}
	puzzle := ask(t, anyone, "/api/puzzles/daily", nil)
	path := "/api/puzzles/" + puzzle.Field("number")
	if again := ask(t, anyone, path, nil); again.Field("position") != puzzle.Field("position") {
		t.Fatalf("%s is not %s", again.Raw, puzzle.Raw)
	}
	for moves := []string{}; ; {
		moves = append(moves, ask(t, anyone, path+"/hints", client.Object{"moves": moves}).Field("best"))
		answer := ask(t, anyone, path+"/moves", client.Object{"moves": moves})
		if answer.Field("verdict") == "solved" && answer.Field("left") == "0" {
			return
		}
		if answer.Field("verdict") != "right" {
			t.Fatalf("%s, after %v: %s", puzzle.Raw, moves, answer.Raw)
		}
		moves = append(moves, answer.Field("reply"))
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	anyone := client.Guest{URL: server.Start(t).URL}
	for _, c := range []struct {
		path, body string
		status     int
		why        string
	}{
		{"/api/analysis", `{}`, 400, "position"},
		{"/api/analysis", `{"position":"...../...../...../...../..... e"}`, 400, "one to three rocks"},
		{"/api/reviews", `{}`, 400, "moves"},
		{"/api/reviews", `{"moves":["@a1N","@a1N"]}`, 400, "ply 2, @a1N: a1 is not empty"},
		{"/api/reviews", `{"moves":[null]}`, 400, "is not a move"},
		{"/api/reviews", `{"moves":[""]}`, 400, "is not a move"},
		{"/api/reviews", `{"moves":[],"rules":{"blocked":["c3"]}}`, 400, "c3 cannot be blocked"},
		{"/api/reviews", `{"moves":[` + strings.Repeat(`"a1x",`, 2000) + `"a1x"]}`, 400, "at most 2000 moves"},
		{"/api/puzzles/0/moves", `{"moves":["a1x"]}`, 404, "numbered from 1"},
		{"/api/puzzles/1/moves", `{"moves":[]}`, 400, "not the start of a solution"},
		{"/api/puzzles/1/moves", `{"moves":["@c3N"]}`, 400, "illegal_move"},
	} {
		got := client.Must(anyone.Do(http.MethodPost, c.path, c.body))(t)
		if got.Status != c.status || !strings.Contains(got.Body, c.why) {
			t.Errorf("%s %.60s: %d %s", c.path, c.body, got.Status, got.Body)
		}
	}
}
