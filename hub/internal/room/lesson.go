package room

import (
	"slices"

	"siam/hub/internal/guest"
)

// The lesson's page connects to the room that led to it. Only a script can, so a
// chat app that fetches the page for a preview is not taken for a learner.

// isLearning reports whether a guest has the lesson open.
func (a *audience) isLearning(who guest.ID) bool {
	return slices.ContainsFunc(a.byGuest[who], func(l *Listener) bool { return l.Lesson })
}

// unseatedLearners counts the guests with no seat who have the lesson open.
func (r *room) unseatedLearners() int {
	learners := map[guest.ID]bool{}
	for _, l := range r.audience.all {
		if l.Lesson && !r.table.Seated(l.holder) {
			learners[l.holder] = true
		}
	}
	return len(learners)
}
