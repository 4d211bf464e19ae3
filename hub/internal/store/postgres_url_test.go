package store

import (
	"strings"
	"testing"
)

func TestABadURLIsExplainedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{
		"./hunter2.db",
		"mysql://ada:hunter2@db/siam",
		"postgres://ada:hunter2%@db/siam",
		"postgres://ada:hunter2@db:port/siam",
		"postgres://db/siam?password=hunter2&sslmode=maybe",
	} {
		_, err := parsePostgresURL(url)
		wantMessage(t, err, "postgres://USER:PASSWORD@HOST")
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q shows the password", err)
		}
	}
}
