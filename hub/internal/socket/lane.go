package socket

import (
	"sync"
	"time"

	"siam/hub/internal/cores"
)

// stallTime is how long a lane may stand still before it leaves its writers behind.
const stallTime = 2 * time.Millisecond

// lane is where connections that can wait take turns at a few writers.
//
// A goroutine for each of a thousand spectators would fill the scheduler's
// queues, and every player on the server would wait behind them. In a lane they
// take at most half of the cores, and one that waits gathers its messages
// into one packet.
type lane struct {
	mu      sync.Mutex
	waiting []*Conn
	crew    *crew       // nil while the lane is idle
	moved   bool        // a connection has been taken since the watch last looked
	watch   *time.Timer // runs while connections wait
}

// crew is a lane's present writers.
type crew struct{ size, working int }

func (l *lane) add(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = append(l.waiting, c)
	if l.crew == nil {
		l.crew = &crew{size: max(1, cores.Count()/2)}
	}
	if l.crew.working < l.crew.size {
		l.startWriter()
	} else if l.watch == nil {
		l.moved = false
		l.watch = time.AfterFunc(stallTime, l.look)
	}
}

func (l *lane) startWriter() {
	crew := l.crew
	crew.working++
	go func() {
		for c := l.take(crew); c != nil; c = l.take(crew) {
			c.write()
		}
	}()
}

// take returns nil when the writer should end.
func (l *lane) take(crew *crew) *Conn {
	l.mu.Lock()
	defer l.mu.Unlock()
	if crew != l.crew {
		return nil
	}
	if len(l.waiting) == 0 {
		if crew.working--; crew.working == 0 {
			l.crew, l.waiting = nil, nil
		}
		return nil
	}
	c := l.waiting[0]
	l.waiting[0], l.waiting, l.moved = nil, l.waiting[1:], true
	return c
}

// look replaces writers that are all stuck on stalled peers. Each new crew is
// twice the last, so that even a thousand stalls cost only a few looks.
func (l *lane) look() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.watch = nil
		return
	}
	if !l.moved {
		l.crew = &crew{size: min(2*l.crew.size, len(l.waiting))}
		for range l.crew.size {
			l.startWriter()
		}
	}
	l.moved = false
	l.watch.Reset(stallTime)
}
