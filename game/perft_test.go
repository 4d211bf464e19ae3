package game_test

import (
	"testing"
	"time"

	"siam/game"
)

// BenchmarkPerft counts to depth 5, and has the oracle count to depth 3 in the same run.
func BenchmarkPerft(b *testing.B) {
	speed := func(count func() uint64) float64 {
		started := time.Now()
		return float64(count()) / time.Since(started).Seconds()
	}
	var fast, plain float64
	for b.Loop() {
		fast += speed(func() uint64 { return game.Rules{}.Perft(game.Start(), 5) })
		plain += speed(func() uint64 { return newOracle(game.Rules{}, game.Start().String()).perft(3) })
	}
	b.ReportMetric(fast/float64(b.N)/1e6, "Mpositions/s")
	b.ReportMetric(fast/plain, "×oracle")
}
