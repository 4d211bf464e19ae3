package sheet

import (
	"encoding/csv"
	"strings"
	"testing"
	"unicode"

	"siam/views/text"
)

func TestEachLanguageHasItsSeparatorAndDecimalMark(t *testing.T) {
	rows := [][]Cell{{Text("Zoë; 1.5"), Number(2.5), Number(-3), {}, Text("=1"), Text("a,=1")}}
	for lang, want := range map[text.Lang]string{
		text.English: "\ufeffZoë; 1.5,2.5,-3,,'=1,\"a,=1\"\r\n",
		text.French:  "\ufeff\"Zoë; 1.5\";2,5;-3;;'=1;a,'=1\r\n",
		text.Italian: "\ufeff\"Zoë; 1.5\";2,5;-3;;'=1;a,'=1\r\n",
	} {
		if got := string(CSV(lang, rows)); got != want {
			t.Errorf("%s: got %q, want %q", lang, got, want)
		}
	}
}

func FuzzNoTextBeginsAFormula(f *testing.F) {
	for _, seed := range []string{"=1+1", "x;=1", "x,@SUM(A1)", `x," =1`, "x;,;-1", "\t=1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		name = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return -1 // as in every name
			}
			return r
		}, name)
		for _, lang := range text.Languages() {
			for _, separator := range ",;" {
				data := string(CSV(lang, [][]Cell{{Number(1), Text(name)}}))
				reader := csv.NewReader(strings.NewReader(data))
				reader.Comma, reader.LazyQuotes = separator, true
				cells, err := reader.Read()
				if err != nil {
					t.Fatal(err)
				}
				for _, cell := range cells {
					if strings.IndexAny(cell, "=+-@") == 0 {
						t.Errorf("%q split at %q has the cell %q", data, separator, cell)
					}
				}
			}
		}
	})
}
