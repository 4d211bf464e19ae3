package archive

import (
	"strings"

	"siam/game"
)

// AnalysisFileName is such as "2026-12-25-ada-bo-analysis.siam", so that it does not take the place of the game's own file.
func AnalysisFileName(record game.Record) string {
	return strings.TrimSuffix(FileName(record, 1), "1.siam") + "analysis.siam"
}
