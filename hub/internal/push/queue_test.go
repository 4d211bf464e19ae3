package push

import (
	"slices"
	"testing"

	"siam/hub/internal/push/notice"
)

func TestNoLaterNoticeHidesThatASeatIsShared(t *testing.T) {
	q := newQueue()
	for _, kind := range []notice.Kind{notice.Shared, notice.Turn, notice.Short} {
		q.add(message{Notice: notice.Notice{Kind: kind, Place: "room"}})
	}
	var kinds []notice.Kind
	for m, found := q.next(""); found; m, found = q.next("") {
		kinds = append(kinds, m.Kind)
	}
	if !slices.Equal(kinds, []notice.Kind{notice.Shared, notice.Short}) {
		t.Errorf("the queue held %v", kinds)
	}
}
