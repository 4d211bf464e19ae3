// Package sheet writes tables as CSV that a spreadsheet opens as it was meant:
// numbers as numbers, and text as text, whatever a guest has typed.
package sheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"siam/views/text"
)

// Cell is a Text or a Number. The zero value is an empty cell.
type Cell struct {
	value    string
	isNumber bool
}

// Text returns a cell that no spreadsheet reads as a formula or a number.
func Text(s string) Cell { return Cell{value: s} }

// Number returns a cell that a spreadsheet can add up.
func Number[N ~int | ~float64](n N) Cell {
	return Cell{strconv.FormatFloat(float64(n), 'f', -1, 64), true}
}

// File is a table to download.
type File struct {
	Name string
	CSV  []byte
}

// CSV writes rows for a spreadsheet that is set to a language. Where the comma
// is the decimal mark, semicolons separate the cells.
func CSV(lang text.Lang, rows [][]Cell) []byte {
	// Without the byte order mark, Excel reads "Zoë" in the system's code page.
	out := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(out)
	w.UseCRLF = true
	mark, stray := lang.T("sheet.decimalMark"), afterSemicolon
	if mark == "," {
		w.Comma, stray = ';', afterComma
	}
	for _, row := range rows {
		record := make([]string, len(row))
		for i, cell := range row {
			if cell.isNumber {
				record[i] = strings.Replace(cell.value, ".", mark, 1)
			} else {
				record[i] = asText(cell.value, stray)
			}
		}
		_ = w.Write(record) // a bytes.Buffer takes everything
	}
	w.Flush()
	return out.Bytes()
}

// asText puts an apostrophe wherever a spreadsheet could begin a formula or a
// number: at the start, unless that is a letter, and before a formula's sign
// after the separator of other languages, where theirs begins a new cell.
func asText(s string, stray *regexp.Regexp) string {
	if first, _ := utf8.DecodeRuneInString(s); s != "" && !unicode.IsLetter(first) {
		s = "'" + s
	}
	return stray.ReplaceAllString(s, "$1'$2")
}

const formulaStart = `([\s"]*[-=+@＝＋－＠])`

var (
	afterSemicolon = regexp.MustCompile(`(;)` + formulaStart)
	// A spreadsheet that splits at commas ignores the quotes around a cell, which no longer begin one.
	afterComma = regexp.MustCompile(`(,)` + formulaStart)
)
