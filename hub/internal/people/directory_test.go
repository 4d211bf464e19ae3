package people

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/store"
	"siam/views/text"
)

// site is a journal and a clock, on which a test starts any number of nodes.
type site struct {
	t       *testing.T
	journal *store.Journal
	now     time.Time
}

func newSite(t *testing.T) *site {
	t.Parallel()
	journal, err := store.OpenSQLite(t.Context(), t.TempDir())
	check(t, err, nil)
	t.Cleanup(func() { check(t, journal.Close(), nil) })
	return &site{t, journal, time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func (s *site) node() *Directory {
	d := New(Config{
		Journal: s.journal, Now: func() time.Time { return s.now },
		Rivals: func(context.Context, guest.Person, guest.Person) error { return nil },
	})
	check(s.t, d.Refresh(s.t.Context()), nil)
	return d
}

func (s *site) link(d *Directory, by guest.ID) string {
	s.t.Helper()
	code, err := d.NewLink(s.t.Context(), Visitor{ID: by})
	check(s.t, err, nil)
	return code
}

func (s *site) join(d *Directory, maker, taker guest.ID) error {
	return d.Join(s.t.Context(), Visitor{ID: taker}, s.link(d, maker))
}

func check(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// race runs a call n times at once, and returns how many succeeded.
func race(t *testing.T, n int, loss error, call func(i int) error) (won int) {
	errs := make([]error, n)
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() { errs[i] = call(i) })
	}
	calls.Wait()
	for _, err := range errs {
		if err == nil {
			won++
		} else {
			check(t, err, loss)
		}
	}
	return won
}

func TestOneOfManyWhoConfirmAtOnceIsJoined(t *testing.T) {
	s := newSite(t)
	nodes := []*Directory{s.node(), s.node(), s.node()}
	code := s.link(nodes[0], "ada")
	won := race(t, 9, errNoCode, func(i int) error {
		return nodes[i%3].Join(t.Context(), Visitor{ID: guest.ID(fmt.Sprint(i))}, code)
	})
	if joined := s.node().Of("ada").Joined; won != 1 || len(joined) != 1 {
		t.Errorf("%d succeeded, and Ada is joined to %v", won, joined)
	}
}

func TestTwoBrowsersCannotCutEachOtherOff(t *testing.T) {
	s := newSite(t)
	nodes, ids := []*Directory{s.node(), s.node()}, []guest.ID{"ada", "phone"}
	check(t, s.join(nodes[0], "ada", "phone"), nil)
	won := race(t, 2, ErrCutOff, func(i int) error { return nodes[i].CutOff(t.Context(), ids[i], aliasOf(ids[1-i])) })
	if active := s.node().Active("ada"); won != 1 || len(active) != 1 {
		t.Errorf("%d succeeded, and %v are left", won, active)
	}
}

func TestACutOffBrowserGetsNoNotifications(t *testing.T) {
	s := newSite(t)
	d, ctx := s.node(), t.Context()
	check(t, s.join(d, "ada", "phone"), nil)
	for _, id := range []string{"ada", "phone"} {
		check(t, s.journal.Subscribe(ctx, store.Subscription{Endpoint: id, Guest: id}, s.now), nil)
	}
	check(t, d.CutOff(ctx, "ada", aliasOf("phone")), nil)
	left, err := s.journal.Subscriptions(ctx, []string{"ada", "phone"})
	if err != nil || len(left) != 1 || left[0].Guest != "ada" || !slices.Equal(d.Active("phone"), []guest.ID{"ada"}) {
		t.Errorf("the subscriptions are %v (%v), and %v hear of the phone's games", left, err, d.Active("phone"))
	}
}

func TestAPersonHasLimits(t *testing.T) {
	s := newSite(t)
	d, ctx := s.node(), t.Context()
	oldest, second := s.link(d, "ada"), s.link(d, "ada")
	for range maxCodes - 1 {
		s.link(d, "ada")
	}
	check(t, d.Join(ctx, Visitor{ID: "1"}, oldest), errNoCode)
	check(t, d.Join(ctx, Visitor{ID: "1"}, " "+strings.ToUpper(second)+"."), nil)
	for i := 2; i < maxEver; i++ {
		if i >= MaxBrowsers {
			if i == MaxBrowsers {
				check(t, s.join(d, "ada", "late"), errCrowded)
			}
			check(t, d.CutOff(ctx, "ada", aliasOf(guest.ID(fmt.Sprint(i-1)))), nil)
		}
		check(t, s.join(d, "ada", guest.ID(fmt.Sprint(i))), nil)
	}
	check(t, d.CutOff(ctx, "ada", aliasOf("1")), nil)
	check(t, s.join(d, "ada", "late"), errWorn)
}

func TestEachSideOfAnUndoHasItsNameAgain(t *testing.T) {
	s := newSite(t)
	d, ctx := s.node(), t.Context()
	wantName := func(id guest.ID, want string) {
		t.Helper()
		if got, err := d.Name(ctx, d.Of(id)); got != want || err != nil {
			t.Errorf("%s is named %q (%v), want %q", id, got, err, want)
		}
	}
	check(t, d.SetName(ctx, d.Of("ada"), " Ada "), nil)
	wantName("bo", "")
	check(t, s.join(d, "ada", "bo"), nil)
	wantName("bo", "Ada")
	s.now = s.now.Add(time.Hour)
	check(t, d.SetName(ctx, d.Of("bo"), "Bo"), nil)
	wantName("ada", "Bo")

	d.See("bo")
	check(t, d.StoreSightings(ctx), nil)
	overview, err := d.Overview(ctx, Visitor{ID: "ada"})
	if err != nil || !overview.Browsers[1].Seen.Equal(s.now) {
		t.Fatalf("Ada sees %+v (%v)", overview, err)
	}
	check(t, d.Undo(ctx, "ada", overview.Joins[0].ID), nil)
	wantName("ada", "Ada")
	wantName("bo", "Bo")
}

func TestBrowsersAreNamedFromKnownWordsAlone(t *testing.T) {
	for header, want := range map[string]string{
		"Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile/15E148 Safari/604.1": "Safari on iPhone",
		"Mozilla/5.0 (iPad; CPU OS 17_0 like Mac OS X) CriOS/120.0 Mobile/15E148 Safari/604.1":           "Chrome on iPad",
		"Mozilla/5.0 (Linux; Android 14; wv) Chrome/120.0 Mobile Safari/537.36":                          "A browser on Android",
		"Mozilla/5.0 (Windows NT 10.0) Chrome/120.0 Safari/537.36 Edg/120.0":                             "Edge on Windows",
		"Your own phone, honestly": "A browser",
	} {
		if got := AgentOf(header).In(text.English); got != want {
			t.Errorf("%s is %q, want %q", header, got, want)
		}
	}
}
