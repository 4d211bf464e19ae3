package store

import (
	"strings"
	"testing"
	"time"

	"siam/hub/internal/index"
)

func TestCurrentStreamsAreTheUnfinishedAndThenTheRecent(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		create(t, j, "a", index.Listing{Members: []string{"ada", "phone"}})
		create(t, j, "b", index.Listing{Members: []string{"bo"}})
		create(t, j, "p", index.Listing{Kind: "party", Finished: time.Now()})
		listing := &index.Listing{Finished: time.Now(), Members: []string{"phone"}}
		must(t, j.Summarise("p", 1, &Summary{Head: []byte("{}"), Listing: listing}))

		for want, since := range map[string]time.Duration{"room a, party p": -time.Hour, "room a": time.Hour} {
			rows, err := j.CurrentOf(t.Context(), []string{"ada", "phone"}, time.Now().Add(since), 9)
			must(t, err)
			var got []string
			for _, row := range rows {
				got = append(got, row.Kind+" "+row.Name)
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	})
}
