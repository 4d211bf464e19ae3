package audit_test

import (
	"siam/e2e/internal/partygoer"
)

// club is a party whose first evening is over: a knockout between the two long names.
func (s stage) club() (host partygoer.Visitor, path string) {
	host, _ = partygoer.Open(s.t, s.url)
	for _, name := range longNames {
		host.Bring(name)
	}
	host.Command("season", "name", longNames[0])
	host.Start("knockout")
	host.Await("the call", func(s partygoer.State) bool { return len(s.Games) > 0 })
	host.Command("correct", "game", 1, "outcome", "e")
	host.Await("the end", partygoer.State.Finished)
	host.Command("adjourn")
	return host, "/p/" + host.Party
}

func seasonScene(s stage) {
	host, path := s.club()
	s.become(host.Guest)
	s.visit(path+"/season", "#table table")
	s.Tap(".past summary")
}

func seasonMemberScene(s stage) {
	host, path := s.club()
	s.become(host.Guest)
	s.visit(path+"/season?member=1", ".lines")
	s.Tap("#credit summary")
}

// rosterScene has a host's own phone pick a name, so that it also shows the claims to answer.
func rosterScene(s stage) {
	host, path := s.club()
	partygoer.Visit(s.t, s.url, host.Party).Command("claim", "member", 1)
	s.become(host.Guest)
	s.visit(path, "#roster")
	s.Tap("#roster-names button")
	s.See("#claim")
	s.See("#claims .warning")
}
