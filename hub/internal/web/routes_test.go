package web

import (
	"strings"
	"testing"
)

func TestEveryRouteAgreesWithItsPattern(t *testing.T) {
	for _, route := range guarded(t, Config{}).routes() {
		if strings.Contains(route.pattern, "{id}") == (route.id == noID) {
			t.Errorf("%s: a route says what its {id} names, if and only if it has one", route.pattern)
		}
		if route.guard == unguarded && (route.id != noID || route.limit != noLimit || strings.HasPrefix(route.pattern, "POST")) {
			t.Errorf("%s: an id, a limit or a POST needs a guard", route.pattern)
		}
	}
}
