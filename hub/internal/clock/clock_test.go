package clock

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnyReadingNoticesAGap(t *testing.T) {
	for jump, noticed := range map[time.Duration]int{time.Second: 0, -time.Second: 0, 90 * time.Second: 1, -time.Hour: 1} {
		system := time.Unix(1_800_000_000, 0)
		c := New(func() time.Time { return system })
		system = system.Add(jump)
		c.Now()
		c.Now()
		if got := c.Outages(); len(got) != noticed || noticed > 0 && got[0].Length() != jump {
			t.Errorf("a jump of %v gives %v", jump, got)
		}
	}
}

func TestAQuietServerHasNoOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(time.Now)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go c.Run(ctx, func(o Outage) { t.Errorf("an outage of %v", o.Length()) })
		time.Sleep(time.Minute)
		c.Now()
		synctest.Wait()
	})
}

func TestOverlappingOutagesCountOnce(t *testing.T) {
	at := func(s int64) time.Time { return time.Unix(s, 0) }
	outages := []Outage{{at(50), at(70)}, {at(0), at(20)}, {at(60), at(65)}, {at(90), at(80)}, {at(68), at(75)}}
	if got := Lost(outages, at(15)); got != 30*time.Second {
		t.Errorf("%v are lost", got)
	}
}
