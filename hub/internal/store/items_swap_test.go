package store

import (
	"slices"
	"testing"
)

func TestAnItemIsSwappedOnlyFromTheValueThatWasRead(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx, items := t.Context(), j.Items("progress")
		must(t, items.Swap(ctx, Item{"ada", "1"}, ""))
		must(t, items.Swap(ctx, Item{"bo", "1"}, ""))
		wantError(t, items.Swap(ctx, Item{"ada", "2"}, ""), ErrConflict)
		must(t, items.Swap(ctx, Item{"ada", "3"}, "1"))
		found, err := items.Named(ctx, []string{"ada", "cy"})
		if must(t, err); !slices.Equal(found, []Item{{"ada", "3"}}) {
			t.Errorf("found %v", found)
		}
	})
}
