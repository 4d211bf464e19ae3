package room

import "siam/hub/internal/room/table"

// Lists reports whether a request would put its room on the home page.
func (r Request) Lists() bool {
	list, ok := r.action.(table.List)
	return ok && list.Listed
}
