package study_test

import (
	"html"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// seeTree waits for the analysis board's moves, with each variation in parentheses.
func seeTree(p *browser.Page, want string) {
	browser.WaitValue(p, want, `(function write(line) {
		return [...line?.children ?? []].filter((part) => !part.matches("p"))
			.map((part) => part.matches("div") ? "(" + write(part) + ")" : part.textContent).join(" ");
	})(document.getElementById("tree"))`)
}

func TestAnAnalysisIsBuiltKeptAndSavedWithItsVariations(t *testing.T) {
	s := server.Start(t)
	ada := browser.New(t, "Ada", browser.Phone)
	ada.Go(s.URL + "/editor?rules=oneExit")
	ada.See("#board[data-plain]")
	ada.Tap("#analyse")
	ada.See("#tree p")
	board.Tap(ada, "@b1N")
	board.Tap(ada, "@e5S")
	seeTree(ada, "1. @b1N @e5S")
	ada.Tap("#previous")
	board.Tap(ada, "@b5S")
	seeTree(ada, "1. @b1N @e5S (1… @b5S)")
	ada.SeeText("#best li:last-child", "% for the elephants")
	ada.Screenshot("analysis-phone")
	ada.Tap("#engine")
	ada.SeeText("#thinking", "off")

	ada.Fill("#comment", "<b>firm</b> :)")
	ada.Tap("#promote")
	const tree = "1. @b1N @b5S <b>firm</b> :) (1… @e5S)"
	seeTree(ada, tree)
	ada.TapText("#tree button", "@b1N")
	ada.Tap("#delete")
	ada.SeeText("#changed", "Deleted 3 moves, from 1. @b1N on.")
	ada.Tap("#undo")
	seeTree(ada, tree)
	ada.TapText("#forks button", "@e5S")
	ada.SeeText("#headline", "1… @e5S")
	expect(t, "the link", strings.SplitAfter(value(ada, "#link"), "/analysis")[1], "?rules=oneExit&moves=%40b1N+%40e5S")
	ada.Screenshot("analysis-phone-tree")

	ada.Reload()
	seeTree(ada, tree)
	ada.SeeText("#headline", "1… @e5S")
	ada.Tap("#save")
	ada.SeeText("#moves .variation", "@e5S")
	record := get(t, s.URL+browser.Eval[string](ada, `download.pathname`)).text
	expect(t, "the record", record, "[Rules \"oneExit\"]\n[Result \"*\"]\n\n1. @b1N @b5S {<b>firm</b> :)} (1... @e5S) *\n")
	ada.Run("history.back()")
	seeTree(ada, tree)
}

func TestAnImportsVariationOpensOnTheAnalysisBoardWhereTheEngineFindsTheWin(t *testing.T) {
	const moves = "1. @b1N @e5S 2. b1b2N e5W 3. b2x e5S (3... @b5S {holds (I think)} (3... @a4E)\n4. @a3E) 4. b3x e5W"
	s := server.Start(t)
	bo := browser.New(t, "Bo", browser.Desktop)
	bo.Go(s.URL + "/import")
	bo.Fill("#record", "[Elephants \"Ada\"]\nI lost again :(\n"+moves+" (4... b4x) 1-0")
	bo.Tap("#send")
	bo.SeeText("#skipped", "line 2: “I lost again :(” is skipped")
	bo.SeeText("#skipped", "line 4, b4x: there is no rhino on b4")
	bo.See("#review.done")
	bo.Screenshot("replay-variations")
	replay := s.URL + browser.Eval[string](bo, "location.pathname")
	expectIn(t, "the download", get(t, replay+"/record").text, moves+" 1-0")
	if strings.Contains(get(t, replay).text, "lost again") {
		t.Error("a stranger sees what the import skipped")
	}

	bo.Tap("#moves .variation a")
	seeTree(bo, "1. @b1N @e5S 2. b1b2N e5W 3. b2x e5S (3… @b5S holds (I think) 4. @a3E) (3… @a4E) 4. b3x e5W")
	bo.SeeText("#headline", "3… @b5S")
	bo.See(".board-hint .arrow")
	bo.Screenshot("analysis-desktop")
	bo.Tap("#first")
	bo.Tap("#last")
	board.See(bo, after8)
	bo.SeeText("#best li:first-child", "Elephant on b4 pushes 1 piece north. A rock falls off.")
	bo.Tap("#best li:first-child button")
	bo.SeeText("#detail", "The rock falls, and the elephants win.")

	folder := t.TempDir()
	browser.Call(bo, devtools.SetDownloadBehavior, devtools.SetDownloadBehaviorParams{
		Behavior: devtools.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, BrowserContextID: chromedp.FromContext(bo.Context()).BrowserContextID,
	})
	bo.Tap("#download")
	wait.For(t, "the downloaded record", func() bool {
		file, _ := os.ReadFile(filepath.Join(folder, "ada-analysis.siam"))
		return strings.HasPrefix(string(file), `[Elephants "Ada"]`) && strings.HasSuffix(string(file), "5. b4x 1-0\n")
	})

	bo.Tap("#replay")
	bo.See("#review.done")
	bo.Tap("#previous")
	bo.Tap("#analyse")
	bo.SeeText("#headline", "4. b3x")
	bo.SeeText("#tree", "5. b4x")
}

func TestTheAnalysisBoardSaysWhatIsWrongWithALinkOrAQuestion(t *testing.T) {
	s := server.Start(t)
	for query, why := range map[string]string{
		"rules=castling":  "no rule is called castling",
		"position=x":      "a position",
		"moves=@a1N+@a1N": "a1 is not empty",
		"moves=<b>":       "“<b>” is not a move",
		"moves=" + strings.Join(shortGame, "+") + "+e5S": "e5S comes after the end of the game",
	} {
		expectIn(t, "the page for "+query, html.UnescapeString(get(t, s.URL+"/analysis?"+query).text), "to its end: "+why)
	}
	for _, c := range []struct{ route, body, why string }{
		{"analysis/moves", `{}`, "position"},
		{"analysis/moves", `{"position":"` + atStart + ` e","effort":5}`, "effort"},
		{"record", `{"nodes":[{},{"parent":1,"move":"@a1N"}]}`, "after its parent"},
		{"record", `{"nodes":[{},{"move":"@c3N"}]}`, "enters at the edge"},
	} {
		response, err := http.Post(s.URL+"/api/"+c.route, "application/json", strings.NewReader(c.body))
		got := read(t, response, err)
		expect(t, "the status for "+c.body, got.StatusCode, http.StatusBadRequest)
		expectIn(t, "the answer to "+c.body, got.text, c.why)
	}

	running := client.NewTable(t, s.URL, nil)
	running.Play("@b1N")
	expect(t, "where a running game's analysis leads", get(t, s.URL+"/r/"+running.ID+"/games/1/analysis").Request.URL.Path, "/r/"+running.ID)
}
