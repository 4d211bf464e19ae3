package room

import (
	"sync"
	"testing/synctest"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/room/table"
	"siam/hub/internal/store"
	"siam/hub/internal/stream"
)

// referee holds the simulation to the promise that only play decides a game. It
// measures by the bubble's time, which no freeze or step of the clock touches.
type referee struct {
	mu         sync.Mutex // the room's timer may bring a write to be judged
	table      table.Table
	turnBegan  time.Time
	allowed    time.Duration          // to the side to move
	outageOver time.Time              // when the server was last away
	back       map[guest.ID]time.Time // when each guest was first connected after that
	forfeits   int
}

// freeze moves the system's clock with no timer running: forward as after a sleep
// or a freeze, or either way as a step does. Most phones have gone to sleep meanwhile.
func (s *simulation) freeze() {
	jump := time.Duration(3+s.random.IntN(600)) * time.Second
	if s.random.IntN(4) == 0 {
		jump = -jump
	}
	for _, c := range s.clients {
		if c.conn != nil && s.random.IntN(4) > 0 {
			s.cut(c)
		}
	}
	synctest.Wait()
	s.disk.Jump(jump)
	s.outageEnds()
}

// outageEnds leaves some of the phones that are cut off asleep for longer than their clock.
func (s *simulation) outageEnds() {
	s.referee.mu.Lock()
	s.referee.outageOver, s.referee.back = time.Now(), map[guest.ID]time.Time{}
	s.referee.mu.Unlock()
	for _, c := range s.clients {
		if c.conn != nil {
			s.isBack(c)
		} else if s.random.IntN(4) == 0 {
			c.asleepUntil = time.Now().Add(time.Duration(s.random.IntN(130)) * time.Second)
		}
	}
}

func (s *simulation) isBack(c *client) {
	s.referee.mu.Lock()
	defer s.referee.mu.Unlock()
	if _, is := s.referee.back[c.guest]; !is && s.referee.back != nil {
		s.referee.back[c.guest] = time.Now()
	}
}

// judge sees each write that reaches the disk.
func (s *simulation) judge(w store.Write) {
	r := &s.referee
	r.mu.Lock()
	defer r.mu.Unlock()
	s.is(table.Codec.Replay(w.Events, func(e table.Event) {
		switch change := e.Change.(type) {
		case table.Moved:
			r.turnBegan = time.Now().Add(-5 * time.Second) // the write may have hung
			r.allowed = time.Duration(change.LeftMs[change.Position.Turn()]) * time.Millisecond
		case table.TakenBack, table.Resumed:
			r.allowed = 0 // these set the clock by other rules
		case table.Ended:
			if change.Winner != nil && (change.Reason == table.ByTime || change.Reason == table.ByAbandonment) {
				s.judgeForfeit(r.table.Seats[change.Winner.Other()].Guest, change.Reason)
			}
		}
		r.table.Apply(e)
	}), nil)
}

func (s *simulation) judgeForfeit(loser guest.ID, reason string) {
	r := &s.referee
	r.forfeits++
	// The loser's time runs from their return, or from the end of the grace.
	start, back := r.back[loser]
	if graceOver := r.outageOver.Add(stream.Grace); !back || start.After(graceOver) {
		start = graceOver
	}
	if reason == table.ByTime {
		if r.turnBegan.After(start) {
			start = r.turnBegan
		}
		start = start.Add(r.allowed)
	}
	// The clock may date an outage's end from its last tick before.
	if early := time.Until(start); early > time.Second {
		s.Errorf("%s loses game %d by %s, %v too soon after an outage", loser, r.table.Game.Number, reason, early)
	}
}
