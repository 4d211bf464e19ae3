package abuse

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"siam/e2e/internal/client"
	"siam/e2e/internal/partygoer"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// keepAsking has several goroutines repeat a request until the test ends, and counts the answers by status.
func keepAsking(t *testing.T, width int, ask func() (*client.Response, error)) *[600]atomic.Int64 {
	var statuses [600]atomic.Int64
	var loops sync.WaitGroup
	for range width {
		loops.Go(func() {
			for t.Context().Err() == nil {
				if answer, err := ask(); err == nil {
					statuses[answer.Status].Add(1)
				}
			}
		})
	}
	t.Cleanup(loops.Wait)
	return &statuses
}

// useUp repeats a request until it is refused for a limit.
func useUp(t *testing.T, who client.Guest, method, path string) {
	t.Helper()
	var loops errgroup.Group
	for range 8 {
		loops.Go(func() error {
			for range 1000 {
				if answer, err := who.Do(method, path, nil); err != nil || answer.Status == http.StatusTooManyRequests {
					return err
				}
			}
			return errors.New("the loop is never refused")
		})
	}
	client.Check(t, loops.Wait())
}

func TestALoopDoesNotSpendItsNeighboursBudget(t *testing.T) {
	s := startCapped(t)
	table := client.SeatTable(t, from(s, 1), nil)
	looper := table.Guests[0]

	// Links are the pace that a slow machine is sure to use up. Every pace is counted in the same way.
	const link = "/link/aaaaaaaaaaaaaaaaaaaaaaaaaa"
	served := func(who client.Guest) bool {
		for range 8 { // more than an empty budget regains meanwhile
			if client.Must(who.Do("GET", link, nil))(t).Status == http.StatusTooManyRequests {
				return false
			}
		}
		return true
	}
	useUp(t, looper, "GET", link)
	if !served(from(s, 1)) {
		t.Error("a player's loop shuts out a newcomer")
	}
	useUp(t, from(s, 1), "GET", link)
	if !served(table.Guests[1]) || !served(from(s, 2)) {
		t.Error("the loops shut out a player at their address, or another address")
	}

	keepAsking(t, 4, func() (*client.Response, error) { return from(s, 1).Do("POST", "/api/guests", nil) })
	keepAsking(t, 4, func() (*client.Response, error) { return looper.Do("GET", "/robots.txt", nil) })
	for range 20 {
		client.Must(table.Guests[1].Snapshot(table.ID))(t)
		client.Must(table.Guests[1].Join(table.ID))(t).Close()
	}
	table.Play("@a1N", "@e5S")
}

func TestPlayersAndHostsKeepTheirReservesThroughARestart(t *testing.T) {
	s := startCapped(t)
	table := client.SeatTable(t, from(s, 1), nil)
	host, _ := partygoer.Open(t, s.URL)
	host.Header = from(s, 1).Header
	s.Restart()
	capMemory(t, s)

	useUp(t, from(s, 1), "GET", "/link/aaaaaaaaaaaaaaaaaaaaaaaaaa")
	for range 4 {
		client.Check(t, table.Guests[1].Call("POST", "/api/guests/links", nil, nil))
	}
	useUp(t, from(s, 1), "GET", "/p/"+host.Party+"/forecast")
	for range 20 {
		if answer := client.Must(host.Do("GET", "/p/"+host.Party+"/forecast", nil))(t); answer.Status == http.StatusTooManyRequests {
			t.Fatal("the host is taken for a newcomer")
		}
	}
}

func TestPollingALongHistoryLeavesOtherRoomsAsUsual(t *testing.T) {
	s := startCapped(t, "-rate-limit=false")
	long := client.SeatTable(t, from(s, 1), nil)
	long.Play("@a1N", "@e5S")
	client.Check(t, long.Players[0].Send(client.Object{"type": "resign"}))
	for n := range 1500 {
		client.Check(t, long.Players[0].Send(client.Object{"type": "chat", "text": fmt.Sprint("Line ", n)}))
		client.Must(long.Players[0].Await("chat"))(t)
	}
	replay := client.Must(from(s, 1).Do("GET", "/r/"+long.ID+"/games/1", nil))(t)
	watchID := regexp.MustCompile(`/embed/(\w+)`).FindStringSubmatch(replay.Body)[1]
	s.Args = s.Args[1:]
	s.Restart()
	capMemory(t, s)

	var loops []*[600]atomic.Int64
	for _, id := range []string{long.ID, watchID} {
		for _, route := range []string{"/preview.png?game=1&ply=1", "/games/1", "/games/1/record", "/games/1/game.gif"} {
			looper := from(s, 10+len(loops))
			loops = append(loops, keepAsking(t, 3, func() (*client.Response, error) { return looper.Do("GET", "/r/"+id+route, nil) }))
		}
	}
	for _, statuses := range loops {
		wait.For(t, "a loop to be served", func() bool { return statuses[http.StatusOK].Load() > 0 })
	}
	for range 3 {
		other := client.SeatTable(t, from(s, 2), nil)
		other.Play("@a1N")
		client.Check(t, other.Guests[0].Call("GET", "/r/"+other.ID, nil, nil))
	}

	// What is kept of the room follows its journal.
	ada, bo := client.Must(long.Guests[0].Join(long.ID))(t), client.Must(long.Guests[1].Join(long.ID))(t)
	client.Check(t, ada.Send(client.Object{"type": "offer", "kind": "rematch"}))
	client.Must(bo.Await("offered"))(t)
	client.Check(t, bo.Send(client.Object{"type": "accept", "kind": "rematch"}))
	wait.For(t, "the second game's record", func() bool { return from(s, 3).Call("GET", "/r/"+long.ID+"/games/2/record", nil, nil) == nil })
}

func TestTokenlessSocketsDoNotFillALobby(t *testing.T) {
	s := startCapped(t)
	host, _ := partygoer.Open(t, s.URL)
	ada := host.Bring("Ada")
	lobby := "/ws/parties/" + host.Party
	enter := func(who client.Guest) error {
		ws, err := who.DialRaw(lobby)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(context.Background(), wait.Patience)
		defer cancel()
		if _, _, err = ws.Read(ctx); err != nil {
			_ = ws.CloseNow()
			return err
		}
		t.Cleanup(func() { _ = ws.CloseNow() })
		go func() { // reading answers the server's pings
			for err := error(nil); err == nil; {
				_, _, err = ws.Read(context.Background())
			}
		}()
		return nil
	}

	var admitted atomic.Int64
	var flood errgroup.Group
	flood.SetLimit(8)
	for range 2010 {
		flood.Go(func() error {
			if enter(from(s, 1)) == nil {
				admitted.Add(1)
			}
			return nil
		})
	}
	_ = flood.Wait()
	if n := admitted.Load(); n < 1000 || n > 1500 { // a loaded machine may drop some, whose places are taken again
		t.Errorf("%d sockets got in, want the address's share of 1,000", n)
	}
	host.Header, ada.Header = from(s, 1).Header, from(s, 1).Header
	for name, who := range map[string]client.Guest{"the host": host.Guest, "a member": ada.Guest, "a new neighbour": guestFrom(t, s, 1), "another address": from(s, 2)} {
		if err := enter(who); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func importAs(who client.Guest, record string) (*client.Response, error) {
	who.Header = who.Header.Clone()
	who.Header.Set("Content-Type", "multipart/form-data; boundary=edge")
	return who.Do("POST", "/import", "--edge\r\nContent-Disposition: form-data; name=\"record\"\r\n\r\n"+record+"\r\n--edge--\r\n")
}

func bytesOnDisk(t *testing.T, s *server.Server) (size int64) {
	client.Check(t, filepath.Walk(s.Data, func(_ string, file fs.FileInfo, err error) error {
		if err == nil {
			size += file.Size()
		}
		return err
	}))
	return size
}

func TestLargeImportsAreStoredAtTheirSizeAndWithinABudget(t *testing.T) {
	s := startCapped(t)
	looper, comment := guestFrom(t, s, 1), strings.Repeat("<", 250_000)
	var kept []string
	for len(kept) < 100 {
		answer := client.Must(importAs(looper, "1. @a1N {"+comment+"} *"))(t)
		if answer.Status == http.StatusTooManyRequests {
			break
		} else if answer.Status != http.StatusSeeOther {
			t.Fatal(answer)
		}
		kept = append(kept, client.Must(url.Parse(answer.Header.Get("Location")))(t).Path)
	}
	if answer := client.Must(importAs(guestFrom(t, s, 1), "1. @a1N {An ordinary one} *"))(t); answer.Status != http.StatusSeeOther {
		t.Errorf("a neighbour's import gets %v", answer)
	}
	if record := client.Must(from(s, 2).Do("GET", kept[0]+"/record", nil))(t); strings.Count(record.Body, "<") != len(comment) {
		t.Errorf("the record comes back as %v", record)
	}
	s.Stop()
	if size := bytesOnDisk(t, s); size > 15e6 || size > int64(len(kept))*300_000+1e6 {
		t.Errorf("%d imports take %d bytes", len(kept), size)
	}
}

func TestStalledUploadsHaveABudget(t *testing.T) {
	const uploads, size, share = 2900, 256 << 10, 64
	s := startCapped(t)
	table := client.SeatTable(t, from(s, 1), nil)
	body := make([]byte, size-1)
	var refused atomic.Int64
	var stalls errgroup.Group
	stalls.SetLimit(8)
	for n := range uploads {
		stalls.Go(func() error {
			conn, err := net.Dial("tcp", s.Addr)
			if err != nil {
				return err
			}
			t.Cleanup(func() { _ = conn.Close() })
			path := []string{"/import", "/api/moves", "/ws/" + table.ID + "/poll"}[n%3]
			length := []string{fmt.Sprintf("Content-Length: %d\r\n\r\n", size), fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n", size)}[n%2]
			_ = conn.SetWriteDeadline(time.Now().Add(wait.Patience))
			_, err = fmt.Fprintf(conn, "POST %s HTTP/1.1\r\nHost: siam.test\r\nX-Forwarded-For: 192.0.2.1\r\n%s", path, length)
			go func() {
				if _, err := http.ReadResponse(bufio.NewReader(conn), nil); err == nil || t.Context().Err() == nil {
					refused.Add(1)
				}
				_ = conn.Close()
			}()
			_, _ = conn.Write(body) // it fails once the server has refused
			return err
		})
	}
	client.Check(t, stalls.Wait())
	wait.For(t, "all but the address's share to be refused", func() bool { return refused.Load() >= uploads-share })

	table.Play("@a1N")
	for _, who := range []client.Guest{table.Guests[0], guestFrom(t, s, 2)} {
		if answer := client.Must(importAs(who, "1. @a1N {"+strings.Repeat("long ", 20_000)+"} *"))(t); answer.Status != http.StatusSeeOther {
			t.Errorf("another's upload gets %v", answer)
		}
	}
}
