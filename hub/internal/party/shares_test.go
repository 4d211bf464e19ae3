package party

import (
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/refusal"
	"siam/hub/internal/share"
)

func address(n int) netip.Addr {
	return netip.AddrFrom4([4]byte{10, byte(n >> 16), byte(n >> 8), byte(n)})
}

var errWrong = errors.New("wrong")

// heard counts the guesses that are checked in a code's life, of callers who try all the time.
func heard(g *guesses, start time.Time, tries int, caller func(int) share.Caller) (n int) {
	for i := range tries {
		_ = g.try(caller(i), start.Add(lobby.CodeLife/time.Duration(tries)*time.Duration(i)), func() error {
			n++
			return errWrong
		})
	}
	return n
}

func TestOnlyTheGuesserWaitsAndGuessingStaysHopeless(t *testing.T) {
	start := time.Unix(1_800_000_000, 0)
	token := func(i int) guest.ID { return guest.ID(fmt.Sprint(i)) }
	for name, c := range map[string]struct {
		guesser func(int) share.Caller
		most    int
		honest  netip.Addr // where the right code is heard from, if anywhere
	}{
		"one token":          {func(int) share.Caller { return share.Caller{Guest: "loop", Addr: address(0)} }, 320, address(0)},
		"new tokens":         {func(i int) share.Caller { return share.Caller{Guest: token(i), Addr: address(0)} }, 640, address(1)},
		"new members":        {func(i int) share.Caller { return share.Caller{Guest: token(i), Addr: address(0), Known: true} }, 2000, address(1)},
		"a hundred machines": {func(i int) share.Caller { return share.Caller{Guest: token(i), Addr: address(i % 100)} }, 2100, address(100)},
		"a botnet":           {func(i int) share.Caller { return share.Caller{Guest: token(i), Addr: address(i)} }, 4000, netip.Addr{}},
	} {
		g := newGuesses()
		if n := heard(&g, start, 5000, c.guesser); n > c.most {
			t.Errorf("%s: %d guesses were heard", name, n)
		}
		err := g.try(share.Caller{Guest: "Ada", Addr: c.honest}, start.Add(lobby.CodeLife), func() error { return nil })
		if c.honest.IsValid() && err != nil {
			t.Errorf("%s: the right code gets %v", name, err)
		}
	}
}

func TestALoopOfCommandsSlowsOnlyItsGuestAndNeverTheirReady(t *testing.T) {
	for _, paced := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			v := newVenue(t, 2)
			v.stop()
			v.paced = paced
			v.start()
			v.must(v.act("host", begin(lobby.Knockout)))
			var err error
			for i := range guestsWriting.Guest.Burst + 1 {
				v.must(err)
				err = v.act("1", lobby.Command{Type: "rename", Name: fmt.Sprint("Ada ", i)})
			}
			if errors.Is(err, share.ErrSpent) != paced {
				t.Errorf("paced is %v, and the loop gets %v", paced, err)
			}
			v.must(v.act("2", lobby.Command{Type: "rename", Name: "Bo"}))
			v.must(v.act("1", lobby.Command{Type: "ready"}))
		})
	}
}

func TestAFullPartyFinishesItsTournament(t *testing.T) {
	for _, format := range []lobby.Format{lobby.Knockout, lobby.RoundRobin, lobby.Swiss} {
		t.Run(string(format), func(t *testing.T) { finishWhenFull(t, format) })
	}
}

func finishWhenFull(t *testing.T, format lobby.Format) {
	synctest.Test(t, func(t *testing.T) {
		v := newVenue(t, 4)
		v.must(v.act("host", beginAny(format, 1)))
		v.must(v.parties.Do(t.Context(), v.id, func(p *party) error {
			p.lobby.Version = maxVersion
			return nil
		}))
		if err := v.act("1", lobby.Command{Type: "rename", Name: "Al"}); err == nil || refusal.Of(err).Code != refusal.NotAllowed {
			t.Errorf("a rename gets %v", err)
		}
		for step, s := 0, v.see(); s.Tournament.State != "finished"; step, s = step+1, v.see() {
			if step == 40 {
				t.Fatalf("stalled at %+v", s)
			}
			v.advance(s)
			if len(s.Games) == 0 {
				time.Sleep(time.Minute) // the last call of whoever was forfeited
			}
		}
	})
}
