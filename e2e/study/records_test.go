package study_test

import (
	"bytes"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"siam/e2e/internal/board"
	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/game"
)

// answer is a response with its body read, at the end of any redirects.
type answer struct {
	*http.Response
	text string
}

func read(t *testing.T, response *http.Response, err error) answer {
	t.Helper()
	client.Check(t, err)
	defer func() { _ = response.Body.Close() }()
	return answer{response, string(client.Must(io.ReadAll(response.Body))(t))}
}

func get(t *testing.T, address string) answer {
	t.Helper()
	response, err := http.Get(address)
	return read(t, response, err)
}

func paste(t *testing.T, s *server.Server, record string) answer {
	t.Helper()
	response, err := http.PostForm(s.URL+"/import", url.Values{"record": {record}})
	return read(t, response, err)
}

func upload(t *testing.T, s *server.Server, file []byte, pasted string) answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	client.Must(client.Must(form.CreateFormFile("file", "game.siam"))(t).Write(file))(t)
	client.Check(t, form.WriteField("record", pasted))
	client.Check(t, form.Close())
	response, err := http.Post(s.URL+"/import", form.FormDataContentType(), &body)
	return read(t, response, err)
}

// exported is the record of the replay that an import led to.
func exported(t *testing.T, imported answer) string {
	t.Helper()
	if imported.StatusCode != http.StatusOK {
		t.Fatalf("the import got %d:\n%s", imported.StatusCode, imported.text)
	}
	return get(t, imported.Request.URL.String()+"/record").text
}

func TestAReplayCarriesEachCommentOnceAndCaptionsItsMoveWithIt(t *testing.T) {
	imported := paste(t, server.Start(t), "{Round one} 1. @a1N {<i>timid</i>} @e5S *")
	expect(t, "the copies of a comment", strings.Count(imported.text, "timid"), 1)

	cy := browser.New(t, "Cy", browser.Phone)
	cy.Go(imported.Request.URL.String() + "?ply=1")
	cy.SeeText("#detail", "<i>timid</i>")
	cy.Tap("#previous")
	cy.SeeText("#detail", "Round one")
}

func TestAnExportedGameImportsToTheSameReplay(t *testing.T) {
	const ada, bo = `Ada "the Wall" \o/`, `<b>Bö</b>] {x}`
	s := server.Start(t)
	table := client.NewTable(t, s.URL, client.Object{
		"rules":    client.Object{"oneExit": true, "entryPush": true, "blocked": []string{"c1", "c5"}, "blockedPlies": 4},
		"position": "...../...../Eooo./...../..... r - 1",
	})
	for side, name := range []string{ada, bo} {
		client.Check(t, table.Players[side].Send(client.Object{"type": "rename", "name": name}))
		client.Must(table.Players[side].AwaitFunc("the new name", func(m client.Message) bool { return m.Field("name") == name }))(t)
	}
	table.Play("@b1N", "a3@", "b1b2N", "@e1W", "b2x")
	client.Check(t, table.Players[game.Elephants].Send(client.Object{"type": "resign"}))
	client.Must(table.Players[game.Elephants].Await("ended"))(t)

	cy := browser.New(t, "Cy", browser.Desktop)
	walk := func() (seen []string) {
		cy.See("#review.done")
		seen = append(seen, cy.Text("h1, #moves, .variants, #verdict"))
		for range 6 {
			seen = append(seen, cy.Text("#headline")+" "+browser.Eval[string](cy, `board.dataset.position`))
			cy.Tap("#previous")
		}
		return seen
	}
	cy.Go(s.URL + "/r/" + table.ID + "/games/1")
	original := walk()
	expectIn(t, "the replay", original[0], ada+" against "+bo)
	expectIn(t, "the replay", original[0], "Rhinos won by resignation.")

	download := get(t, s.URL+browser.Eval[string](cy, `download.pathname`))
	disposition := download.Header.Get("Content-Disposition")
	date := strings.TrimSuffix(strings.TrimPrefix(disposition, "attachment; filename="), "-ada-the-wall-o-b-bo-b-x-1.siam")
	if _, err := time.Parse(time.DateOnly, date); err != nil {
		t.Errorf("the download is named %q", disposition)
	}
	file := filepath.Join(t.TempDir(), "game.siam")
	client.Check(t, os.WriteFile(file, []byte(download.text), 0o600))

	cy.Go(s.URL + "/import")
	cy.Upload("#file", file)
	cy.SeeText(".study-title", "Imported")
	expect(t, "the imported replay", strings.Join(walk(), "\n"), strings.Join(original, "\n"))
	expect(t, "the record, exported again", get(t, s.URL+browser.Eval[string](cy, `download.pathname`)).text, download.text)
}

func TestAFaultNamesItsLineAndMoveAndLosesNothing(t *testing.T) {
	const record = "\n[Elephants \"</textarea>\"]\n\n1. @b1N @e5S\n2. b1b3N e5W\n"
	s := server.Start(t)
	cy := browser.New(t, "Cy", browser.Phone.In("it"))
	cy.Go(s.URL + "/import")
	cy.Fill("#record", record)
	cy.Tap("#send")
	cy.SeeText("#fault", "Riga 5, b1b3N")
	expect(t, "the text in the form", value(cy, "#record"), record)
	browser.WaitValue(cy, "2. b1b3N e5W", `record.value.slice(record.selectionStart, record.selectionEnd)`)

	cy.Fill("#record", strings.Replace(record, "b1b3N", "b1b2N {a good start}", 1))
	cy.Tap("#send")
	board.See(cy, after4)
	cy.SeeText("#verdict", "La partita non è stata finita.")
	cy.SeeText("h1", "</textarea> contro Rinoceronti")
	cy.SeeText("#moves", "a good start")
}

func TestAPasteOverTheLimitStaysInTheForm(t *testing.T) {
	s := server.Start(t)
	cy := browser.New(t, "Cy", browser.Desktop)
	cy.Go(s.URL + "/import")
	cy.Run(`record.value = "{a long comment} ".repeat(16000)`)
	cy.Tap("#send")
	cy.SeeText("#fault", "256 KiB")
	expect(t, "the length of the text", len(value(cy, "#record")), 17*16000)
}

func TestAnImportKeepsAllThatItsRecordSays(t *testing.T) {
	s := server.Start(t)
	for _, c := range []struct{ record, verdict string }{
		{"[Result \"*\"]\n\n1. @b1N *\n", "The game was not finished."},
		{"[Result \"0-1\"]\n\n1. @b1N 0-1\n", "Rhinos won."},
		{"[Termination \"time\"]\n[Result \"1-0\"]\n\n1. @b1N 1-0\n", "Elephants won on time."},
		{"[termination \"Agreed\"]\n[Result \"1/2-1/2\"]\n\n1. @b1N 1/2-1/2\n", "A draw by agreement."},
		{"[Termination \"length\"]\n[Result \"1-0\"]\n\n1. @b1N 1-0\n", "Elephants won."},
		{"[Elephants \"Ada\"]\n[Date \"Christmas\"]\n[Event \"Club night\"]\n[Result \"*\"]\n\n{Cold.} 1. @b1N {Bold.} @e5S *\n", "Bold."},
		{"[Position \"...../...../Eooo./...../..... r - 7\"]\n[Result \"*\"]\n\n*\n", "The start"},
	} {
		imported := paste(t, s, c.record)
		expect(t, "the record", exported(t, imported), c.record)
		expectIn(t, "the replay of "+c.record, imported.text, c.verdict)
	}
}

func TestARefusedImportSaysWhyAndGivesTheTextBack(t *testing.T) {
	s := server.Start(t)
	notepad := client.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("1. @b1N @e5S\r\n2. b1x"))(t)
	endless := "@a1N @e5S " + strings.Repeat("a1E e5W a1N e5S ", 250)
	for name, c := range map[string]struct {
		got       answer
		status    int
		why, kept string
	}{
		"nothing":           {paste(t, s, " "), 400, "There is no game here", ""},
		"an empty file":     {upload(t, s, nil, ""), 400, "There is no game here", ""},
		"a picture":         {upload(t, s, []byte(get(t, s.URL+"/icon-192.png").text), ""), 400, "not a text file", ""},
		"a file of UTF-16":  {upload(t, s, []byte(notepad), ""), 400, "Line 2, b1x", "2. b1x"},
		"a file and a text": {upload(t, s, []byte("@c3N"), "my notes"), 400, "In the file, line 1, @c3N", "my notes"},
		"a lost last line":  {paste(t, s, "[Termination \"rock\"]\n1. @b1N 1-0"), 400, "a rock fell, but none has by line 2", "@b1N"},
		"too many moves":    {paste(t, s, endless), 413, "1000", endless},
		"too many bytes":    {upload(t, s, bytes.Repeat([]byte(" "), 260<<10), ""), 413, "256", ""},
	} {
		expect(t, "the status of "+name, c.got.StatusCode, c.status)
		_, page, _ := strings.Cut(html.UnescapeString(c.got.text), "<main")
		expectIn(t, "the answer to "+name, page, c.why)
		expectIn(t, "the answer to "+name, page, c.kept)
	}
}
