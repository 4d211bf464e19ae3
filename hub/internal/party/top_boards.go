package party

import (
	"slices"
	"time"

	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
)

// topCount is how many games a phone follows. Every move of every game, sent to
// every phone, would cost the square of the party's size.
const topCount = 4

// updateTop chooses the games that phones follow. It returns the message that
// brings those phones up to date, or nil if they are.
func (p *party) updateTop(now time.Time) []byte {
	a := &p.audience
	before := a.top
	a.top = p.chooseTop(before)
	news := slices.DeleteFunc(slices.Clone(a.top), func(id int) bool { return slices.Contains(before, id) && a.boards[id] == nil })
	if len(news) == 0 {
		return nil
	}
	return p.topBoards(news, now)
}

// chooseTop keeps each game until it ends, and gives a free place to the game
// of the best ranked player. A pinned game takes a place at once.
func (p *party) chooseTop(before []int) []int {
	top := slices.DeleteFunc(slices.Clone(before), func(id int) bool { return !p.hasBoard(id) })
	if pinned := p.lobby.Pinned(); p.hasBoard(pinned) && !slices.Contains(top, pinned) {
		top = append([]int{pinned}, top[:min(len(top), topCount-1)]...)
	}
	isCandidate := func(m *lobby.Match) bool {
		return len(top) < topCount && m != nil && p.hasBoard(m.ID) && !slices.Contains(top, m.ID)
	}
	if !slices.ContainsFunc(p.lobby.Live, isCandidate) {
		return top
	}
	var byRank []*lobby.Match
	rows, _ := p.lobby.Standings(p.lobby.Current)
	for _, row := range rows {
		byRank = append(byRank, p.lobby.Member(lobby.MemberID(row.Player)).Match)
	}
	for _, m := range append(byRank, p.lobby.Live...) {
		if isCandidate(m) {
			top = append(top, m.ID)
		}
	}
	return top
}

// hasBoard reports whether a match is being played, in a room that has been read.
func (p *party) hasBoard(id int) bool {
	r := p.rooms[id]
	return r != nil && r.view != nil && p.lobby.Match(id).IsLive()
}

// topBoards returns a message with some boards, and the list of all that phones follow.
func (p *party) topBoards(ids []int, now time.Time) []byte {
	views := map[int]*room.View{}
	for _, id := range ids {
		if p.hasBoard(id) {
			views[id] = p.rooms[id].view
		}
	}
	return boardsMessage(views, p.audience.top, now)
}
