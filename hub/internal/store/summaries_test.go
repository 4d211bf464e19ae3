package store

import (
	"fmt"
	"testing"
	"time"

	"siam/hub/internal/index"
)

func summarised(w Write, head string, parts ...Part) Write {
	w.Summary = &Summary{Head: []byte(head), Parts: parts}
	return w
}

func part(number int, head string, members ...string) Part {
	return Part{Number: number, Members: members, Head: []byte(head), Detail: []byte(head + " in full")}
}

func wantHead(t *testing.T, j *Journal, stream, head string) {
	t.Helper()
	row, err := j.Row(t.Context(), stream, "room")
	must(t, err)
	if string(row.Head) != head {
		t.Fatalf("the summary of %s is %q, want %q", stream, row.Head, head)
	}
}

func wantParts(t *testing.T, j *Journal, guest string, before int, want string) {
	t.Helper()
	parts, err := j.PartsOf(t.Context(), "a", []string{guest}, before, 2)
	must(t, err)
	got := ""
	for _, p := range parts {
		got += fmt.Sprintf("%d:%s ", p.Number, p.Head)
	}
	if got != want {
		t.Fatalf("%s has the parts %q, want %q", guest, got, want)
	}
}

func TestASummaryIsStoredWithItsEventsOrNotAtAll(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		must(t, j.Append(ctx, summarised(write("a", 0, "opened", &index.Listing{Kind: "room"}), "new")))
		must(t, j.Append(ctx, summarised(write("a", 1, "x y", nil), "third", part(1, "one", "ada", "bo"), part(2, "two", "ada"), part(3, "three", "ada"))))
		wantError(t, j.Append(ctx, summarised(write("a", 1, "x", nil), "lost", part(4, "four", "ada"))), ErrConflict)
		wantHead(t, j, "a", "third")
		wantParts(t, j, "ada", 9, "3:three 2:two ")
		wantParts(t, j, "ada", 2, "1:one ")

		must(t, j.Append(ctx, summarised(write("a", 3, "carried", nil), "fourth", part(1, "first", "ada", "cy"))))
		wantParts(t, j, "bo", 9, "")
		wantParts(t, j, "cy", 9, "1:first ")
		if p, err := j.Part(ctx, "a", 1); err != nil || string(p.Detail) != "first in full" {
			t.Errorf("part 1 is %q, %v", p.Detail, err)
		}
		_, err := j.Row(ctx, "a", "party")
		wantError(t, err, ErrNotFound)

		must(t, j.Delete(ctx, "a"))
		if left := count(t, j, "parts") + count(t, j, "part_members"); left != 0 {
			t.Errorf("%d rows outlive their stream", left)
		}
	})
}

func TestAStreamWithNoSummaryGetsOnlyAWholeOne(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		ctx := t.Context()
		create(t, j, "a", index.Listing{Awake: true})
		must(t, j.Append(ctx, summarised(write("a", 1, "moved", nil), "partial")))
		wantHead(t, j, "a", "")
		if missing, err := j.Unsummarised(ctx, 0, 9); len(missing) != 1 || err != nil {
			t.Fatalf("without a summary: %v, %v", missing, err)
		}

		whole := &Summary{Head: []byte("whole"), Wake: time.Now().Add(time.Hour), Parts: []Part{part(1, "one", "ada")}}
		wantError(t, j.Summarise("a", 1, whole), ErrConflict)
		must(t, j.Summarise("a", 2, whole))
		wantHead(t, j, "a", "whole")
		wantParts(t, j, "ada", 9, "1:one ")
		wantNames(t, "")(j.Awake(ctx, "room"))
		if missing, err := j.Unsummarised(ctx, 0, 9); len(missing) != 0 || err != nil {
			t.Fatalf("still without a summary: %v, %v", missing, err)
		}
	})
}

func TestAStreamIsWokenShortlyBeforeItsDeadline(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, j *Journal) {
		for name, wake := range map[string]time.Duration{"near": index.WakeAhead / 2, "far": 2 * index.WakeAhead} {
			w := summarised(write(name, 0, "opened", &index.Listing{Kind: "room"}), "new")
			w.Summary.Wake = time.Now().Add(wake)
			must(t, j.Append(t.Context(), w))
		}
		wantNames(t, "near")(j.Awake(t.Context(), "room"))
		must(t, j.Append(t.Context(), summarised(write("near", 1, "ended", nil), "over")))
		wantNames(t, "")(j.Awake(t.Context(), "room"))
	})
}
