package party

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"siam/hub/internal/guest"
	"siam/hub/internal/party/lobby"
	"siam/hub/internal/room"
	"siam/hub/internal/socket"
	"siam/hub/internal/store"
	"siam/hub/internal/stream/streamtest"
)

// failingJournal keeps streams in memory, and fails every write from the failAt-th until it is mended.
type failingJournal struct {
	streamtest.Journal
	mu             sync.Mutex
	writes, failAt int
	answerLost     bool // the first write that fails is stored all the same
}

func (j *failingJournal) Append(ctx context.Context, w store.Write) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.writes++
	failing := j.failAt > 0 && j.writes >= j.failAt
	if failing && (!j.answerLost || j.writes > j.failAt) {
		return errors.New("the disk is full")
	}
	if err := j.Journal.Append(ctx, w); err != nil || !failing {
		return err
	}
	return store.ErrUncertain
}

func (j *failingJournal) isFailing() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.failAt > 0 && j.writes >= j.failAt
}

func (j *failingJournal) mend() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.failAt = 0
}

// phone is a connection that counts what it is sent.
type phone struct {
	mu       sync.Mutex
	messages int
	silent   bool // it answers no probe
}

func (p *phone) Send([]byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.messages++
}
func (p *phone) SendInTurn(message []byte) { p.Send(message) }
func (*phone) Close(socket.Code, string)   {}
func (p *phone) Probe(alive func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.silent {
		go alive()
	}
}

// fallSilent is a phone that loses the network with its connection open.
func (p *phone) fallSilent() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.silent = true
}

func (*phone) Lag() time.Duration { return 0 }

// venue is a server with one party, in a bubble. A guest's id is their member number.
type venue struct {
	*streamtest.Server
	t       *testing.T
	journal *failingJournal
	rooms   *room.Registry
	parties *Registry
	people  guest.People
	paced   bool
	id      string
	seated  *phone // the one that inPlay puts in the room
}

func guestOf(member lobby.MemberID) guest.ID { return guest.ID(fmt.Sprint(member)) }

func newVenue(t *testing.T, guests int) *venue {
	v := &venue{t: t, journal: &failingJournal{}}
	v.start()
	t.Cleanup(v.stop)
	var err error
	v.id, _, err = v.parties.Open(t.Context(), "", "host")
	v.must(err)
	for i := range guests {
		v.must(v.act(guestOf(lobby.MemberID(i+1)), lobby.Command{Type: "join", Name: "Ada"}))
	}
	return v
}

func (v *venue) start() {
	updates := &RoomUpdates{}
	v.Server = streamtest.Start(v.journal)
	v.rooms = room.NewRegistry(room.Config{Config: v.Config, Thinker: slowMover{}, Changed: updates.Send, Network: updates.Network})
	v.parties = NewRegistry(Config{Config: v.Config, Rooms: v.rooms, Updates: updates, People: v.people, Paced: v.paced})
	v.Watch(v.rooms.PokeAll, v.parties.PokeAll)
}

func (v *venue) stop() {
	v.parties.Close()
	v.rooms.Close()
	v.Stop()
}

func (v *venue) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v *venue) act(who guest.ID, c lobby.Command) error {
	_, err := v.parties.Act(v.t.Context(), v.id, who, c, nil)
	return err
}

type seen struct {
	Members        []memberField
	Games, Results []gameField
	Tournament     *struct{ State string }
}

func (v *venue) see() (s seen) {
	v.t.Helper()
	synctest.Wait()
	snapshot, err := v.parties.Snapshot(v.t.Context(), v.id, "host", home)
	v.must(err)
	v.must(json.Unmarshal(snapshot.Message, &s))
	return s
}
