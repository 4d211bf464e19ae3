package ranking

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// CSV returns the standings for a spreadsheet, with a column for each
// criterion that the usual columns don't show.
func CSV(rows []Row, order []Criterion, name func(player int) string) []byte {
	header := []string{"rank", "name", "points", "games", "wins", "draws", "losses"}
	var extra []Criterion
	for _, c := range order {
		if c != Points && c != Wins && c != FewerGames {
			extra = append(extra, c)
			header = append(header, string(c))
		}
	}
	records := [][]string{header}
	for _, r := range rows {
		record := []string{strconv.Itoa(r.Rank), asText(name(r.Player)), decimal(r.Points),
			strconv.Itoa(r.Games()), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws), strconv.Itoa(r.Losses)}
		for _, c := range extra {
			record = append(record, decimal(c.of(r)))
		}
		records = append(records, record)
	}

	// Without the byte order mark, Excel reads "Zoë" in the system's code page.
	out := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(out)
	w.UseCRLF = true
	_ = w.WriteAll(records) // a bytes.Buffer takes everything
	return out.Bytes()
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// asText puts an apostrophe wherever a spreadsheet could begin a formula or a
// number: at the start, unless that is a letter, and before a formula's sign
// after a semicolon, where a French or Italian one begins a new cell.
func asText(name string) string {
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) {
		name = "'" + name
	}
	return afterSemicolon.ReplaceAllString(name, ";'$1")
}

var afterSemicolon = regexp.MustCompile(`;([\s"]*[-=+@＝＋－＠])`)
