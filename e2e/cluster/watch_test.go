//go:build all && linux

package cluster

import (
	"regexp"
	"strings"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/postgres"
)

func watchIDOf(t *testing.T, url, room string) string {
	t.Helper()
	page := client.Must(client.Guest{URL: url}.Do("GET", "/r/"+room, nil))(t).Body
	return regexp.MustCompile(`/w/([a-z2-7]{26})"`).FindStringSubmatch(page)[1]
}

func TestAWatchOnlyIDIsTheSameOnEveryNode(t *testing.T) {
	s := startSite(t)
	table := s.seat(nil)
	watch := watchIDOf(t, s.nodes[0].URL, table.ID)
	for i, n := range s.nodes {
		cy := client.Must(client.Guest{URL: n.URL}.Join(watch))(t)
		if id := cy.Messages()[0].Field("id"); id != watch {
			t.Errorf("node %d names the room %s", i, id)
		}
		if page := client.Must(client.Guest{URL: n.URL}.Do("GET", "/embed/"+table.ID, nil))(t); strings.Contains(page.Body, table.ID) || !strings.Contains(page.Body, watch) {
			t.Errorf("node %d's embed: %v", i, page)
		}
	}
}

func TestAWatchOnlyLinkOutlivesAMigrationIntoASiteWithItsOwnKey(t *testing.T) {
	single, database := server.Start(t), postgres.Start(t)
	shared := server.Start(t, "-database", database.URL)
	var links []string
	for _, s := range []*server.Server{single, shared} {
		links = append(links, watchIDOf(t, s.URL, client.NewTable(t, s.URL, nil).ID))
		s.Stop()
	}
	if said, complaint, status := server.Run(t, "migrate", "-data", single.Data, "-database", database.URL); status != 0 {
		t.Fatal(said, complaint)
	}
	shared.Restart()
	for _, watch := range links {
		client.Must(client.Guest{URL: shared.URL}.Snapshot(watch))(t)
	}
}
