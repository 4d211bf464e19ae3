//go:build all && linux

package cluster

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"siam/e2e/internal/client"
)

func TestProgressNotedOnEveryNodeAtOnceIsAllKept(t *testing.T) {
	s := startSite(t)
	ada := client.Must(client.NewGuest(s.nodes[0].URL))(t)
	var noting sync.WaitGroup
	for i, n := range s.nodes {
		noting.Go(func() {
			notes := []client.Object{{"type": "solved", "task": fmt.Sprint("puzzle/", i+1)}}
			if err := ada.At(n.URL).Call(http.MethodPost, "/api/progress", client.Object{"notes": notes}, new(struct{})); err != nil {
				t.Error(err)
			}
		})
	}
	noting.Wait()
	for _, n := range s.nodes {
		var progress struct{ Solved []string }
		client.Check(t, ada.At(n.URL).Call(http.MethodPost, "/api/progress", client.Object{}, &progress))
		if len(progress.Solved) != len(s.nodes) {
			t.Errorf("%s has %q", n.URL, progress.Solved)
		}
	}
}
