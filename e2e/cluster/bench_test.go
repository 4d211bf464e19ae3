//go:build all && linux

package cluster

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/wait"
)

// playTurn plays a move, and waits until the opponent has it.
func playTurn(table *client.Table, random *rand.Rand) error {
	state := table.Players[0].State()
	if err := table.Players[state.Position.Turn()].Move(quietMove(random, state).String()); err != nil {
		return err
	}
	_, err := table.Players[state.Position.Turn().Other()].AwaitState("the move", func(s client.State) bool {
		return len(s.Moves) > len(state.Moves)
	})
	return err
}

// openTables opens games with running clocks. The two players of each reach it
// through the nodes that place returns after its owner.
func openTables(s *site, games int, place func(game int) [3]int) []*client.Table {
	tables := make([]*client.Table, games)
	for i := range tables {
		nodes := place(i)
		table := client.NewTable(s.t, s.nodes[nodes[0]].URL, tenMinutes)
		table.Play("@a1N", "@e5S")
		for side, guest := range table.Guests {
			table.Players[side].Close()
			table.Guests[side] = guest.At(s.nodes[nodes[side+1]].URL)
			table.Players[side] = client.Must(table.Guests[side].Join(table.ID))(s.t)
		}
		tables[i] = table
	}
	return tables
}

func eachTable(b *testing.B, tables []*client.Table, do func(*client.Table, *rand.Rand) error) {
	var wg sync.WaitGroup
	for i, table := range tables {
		wg.Go(func() {
			if err := do(table, rand.New(rand.NewPCG(8, uint64(i)))); err != nil {
				b.Error(err)
			}
		})
	}
	wg.Wait()
}

// BenchmarkFailover is the time from the loss of a node until the last of its
// games has had a new move. The players come through the other two nodes.
func BenchmarkFailover(b *testing.B) {
	for _, games := range []int{50, 500} {
		for _, loss := range []string{"kill", "freeze", "stop"} {
			b.Run(fmt.Sprintf("games=%d/%s", games, loss), func(b *testing.B) {
				for range b.N {
					b.StopTimer()
					s := startSite(b, "-rate-limit=false")
					tables := openTables(s, games, func(int) [3]int { return [3]int{0, 1, 2} })
					b.StartTimer()
					lost := s.nodes[0]
					map[string]func(){"kill": lost.kill, "freeze": func() { lost.freeze(b) }, "stop": lost.stop}[loss]()
					eachTable(b, tables, comeBack)
				}
			})
		}
	}
}

func comeBack(table *client.Table, random *rand.Rand) (err error) {
	for side, guest := range table.Guests {
		if _, err = table.Players[side].AwaitClose(); err != nil {
			return err
		}
		if !wait.Until(func() bool {
			table.Players[side], err = guest.Join(table.ID)
			return err == nil
		}) {
			return err
		}
	}
	return playTurn(table, random)
}

// BenchmarkSite is what a move and a player cost while each of many games has
// a move every second, and every player comes through a node that does not own
// the game.
func BenchmarkSite(b *testing.B) {
	const games, turns = 1000, 15
	s := startSite(b, "-rate-limit=false")
	var nodes []int
	for _, n := range s.nodes {
		nodes = append(nodes, n.PID())
	}
	_, emptyKB := usage(b, nodes)
	tables := openTables(s, games, func(i int) [3]int { return [3]int{i % 3, (i + 1) % 3, (i + 2) % 3} })
	const size, written = `SELECT pg_database_size(current_database())`, `SELECT (pg_current_wal_lsn() - '0/0')::bigint`
	sizeBefore, writtenBefore := query[int64](s, size)[0], query[int64](s, written)[0]
	database := query[int](s, `SELECT pid FROM pg_stat_activity WHERE application_name = 'siam'
		OR backend_type IN ('walwriter', 'checkpointer', 'background writer')`)
	nodesBefore, _ := usage(b, nodes)
	databaseBefore, _ := usage(b, database)

	var mu sync.Mutex
	var waits []time.Duration
	eachTable(b, tables, func(table *client.Table, random *rand.Rand) error {
		time.Sleep(time.Duration(random.Int64N(int64(time.Second))))
		pace := time.NewTicker(time.Second)
		defer pace.Stop()
		for range turns * b.N {
			<-pace.C
			began := time.Now()
			if err := playTurn(table, random); err != nil {
				return err
			}
			mu.Lock()
			waits = append(waits, time.Since(began))
			mu.Unlock()
		}
		return nil
	})

	moves := float64(len(waits))
	nodesAfter, fullKB := usage(b, nodes)
	databaseAfter, _ := usage(b, database)
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64((nodesAfter-nodesBefore).Microseconds())/moves, "node-µs/move")
	b.ReportMetric(float64((databaseAfter-databaseBefore).Microseconds())/moves, "database-µs/move")
	b.ReportMetric(float64(query[int64](s, size)[0]-sizeBefore)/moves, "table-B/move")
	b.ReportMetric(float64(query[int64](s, written)[0]-writtenBefore)/moves, "log-B/move")
	b.ReportMetric(float64(fullKB-emptyKB)/(2*games), "KB/player")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
}

// usage adds up the processor time and the resident memory of processes.
func usage(b *testing.B, pids []int) (processor time.Duration, residentKB int) {
	const tick = 10 * time.Millisecond
	for _, pid := range pids {
		stat := string(client.Must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))(b))
		// Fields are numbered as in proc(5). The second, a name, may hold spaces.
		fields := strings.Fields(stat[strings.LastIndex(stat, ")"):])
		field := func(number int) int { return client.Must(strconv.Atoi(fields[number-2]))(b) }
		processor += time.Duration(field(14)+field(15)) * tick
		residentKB += field(24) * os.Getpagesize() / 1024
	}
	return processor, residentKB
}
