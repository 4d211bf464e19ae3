package store

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"siam/hub/internal/index"
)

var moveEvent = []byte(`{"type":"moved","move":"@a1N","at":1780315200000,"left":295000}`)

// BenchmarkAppend is the time per move while many rooms play at full speed.
func BenchmarkAppend(b *testing.B) {
	for name, open := range databases {
		for _, rooms := range []int{1, 200} {
			b.Run(fmt.Sprintf("%s/rooms=%d", name, rooms), func(b *testing.B) {
				j := open(b)
				fill(b, j, rooms, 1)
				b.ReportAllocs()
				b.ResetTimer()
				var wg sync.WaitGroup
				for room := range rooms {
					wg.Go(func() {
						w := Write{Stream: fmt.Sprint(room), Expect: 1, Events: [][]byte{moveEvent}}
						for move := room; move < b.N; move += rooms {
							if err := j.Append(b.Context(), w); err != nil {
								b.Error(err)
								return
							}
							w.Expect++
						}
					})
				}
				wg.Wait()
			})
		}
	}
}

// BenchmarkRead compares a small journal with one ten times its size.
func BenchmarkRead(b *testing.B) {
	for name, open := range databases {
		for _, games := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/games=%d", name, games), func(b *testing.B) {
				j := open(b)
				fill(b, j, games, 30)
				b.Run("load", func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						_, _, err := j.Load(b.Context(), fmt.Sprint(i*7919%games))
						must(b, err)
					}
				})
				b.Run("my-games", func(b *testing.B) {
					for b.Loop() {
						_, err := j.OfMember(b.Context(), []string{"regular"}, "room", true, 0, 20)
						must(b, err)
					}
				})
			})
		}
	}
}

// fill stores finished games, all of which one guest has played.
func fill(t testing.TB, j *Journal, games, events int) {
	var batch []Write
	for game := range games {
		w := Write{Stream: fmt.Sprint(game), Index: &index.Listing{Kind: "room", Finished: noon, Members: []string{"regular", fmt.Sprint(game)}}}
		for range events {
			w.Events = append(w.Events, moveEvent)
		}
		if batch = append(batch, w); len(batch) == 500 || game == games-1 {
			_, err := j.commit(batch, time.Now().Add(time.Minute))
			must(t, err)
			batch = nil
		}
	}
}
