package socket

// Backlog measures what waits for a peer. It leaves out the largest message since
// the queue was last empty: a long snapshot says nothing of how fast its reader is.
type Backlog struct{ bytes, largest int }

// Add counts a message, unless that would take the backlog to a limit.
func (b *Backlog) Add(size, limit int) bool {
	largest := max(b.largest, size)
	if b.bytes+size-largest >= limit {
		return false
	}
	b.bytes, b.largest = b.bytes+size, largest
	return true
}

// Remove takes away what the peer has been given.
func (b *Backlog) Remove(size int) {
	b.bytes -= size
	b.largest = min(b.largest, b.bytes)
}
