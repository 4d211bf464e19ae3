//go:build all && linux

package cluster

import (
	"errors"
	"net/http"
	"slices"
	"sync"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

func TestAPersonIsTheSameOnEveryNode(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	ada := table.Guests[0]
	link := client.Must(ada.NewLink())(t)

	guests, errs := make([]client.Guest, len(s.nodes)), make([]error, len(s.nodes))
	var confirming sync.WaitGroup
	for i, n := range s.nodes {
		guests[i] = client.Must(client.NewGuest(n.URL))(t)
		confirming.Go(func() { errs[i] = guests[i].UseLink(link) })
	}
	confirming.Wait()
	first := slices.Index(errs, nil)
	if first < 0 || slices.Contains(errs[first+1:], nil) {
		t.Fatalf("of those who confirm at once, one must succeed: %v", errs)
	}
	phone := guests[first]
	onEveryNode := func(what string, g client.Guest, holds func(client.Message, error) bool) {
		for _, n := range s.nodes {
			wait.For(t, what, func() bool { return holds(g.At(n.URL).Snapshot(table.ID)) })
		}
	}
	seated := func(m client.Message, err error) bool { return err == nil && m.Field("you") == "e" }
	onEveryNode("the phone's seat", phone, seated)

	owner := s.owner(table.ID)
	elsewhere := s.nodes[slices.IndexFunc(s.nodes, func(n *node) bool { return n != owner })]
	playing := client.Must(phone.At(elsewhere.URL).Join(table.ID))(t)
	client.Check(t, playing.Move("@b1N"))
	client.Check(t, ada.At(elsewhere.URL).CutOff(phone))
	if code := client.Must(playing.AwaitClose())(t); code != 4401 {
		t.Errorf("the phone's socket closes with %d", code)
	}
	elsewhere.stop()
	elsewhere.restart()
	onEveryNode("the phone's refusal", phone, func(_ client.Message, err error) bool {
		refused, ok := errors.AsType[*client.Response](err)
		return ok && refused.Status == http.StatusUnauthorized
	})
	onEveryNode("Ada's seat", ada, seated)
}
