//go:build linux

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"siam/e2e/internal/client"
	"siam/e2e/internal/tools"
)

const gamesPerGuest = 50

// shortGame is the quickest kind of win, so that a large archive fills in minutes.
var shortGame = strings.Fields("@b1N @e5S b1b2N e5W b2x e5S b3x e5W b4x")

// regular is a guest in the archive, and one of their rooms.
type regular struct{ Token, Room string }

// archive measures what might grow with the number of stored games.
func (b *bench) archive() error {
	const (
		startsPerRound = 5
		// noise is how far apart two runs of the same size can be.
		noise = 1.1
	)
	sizes := []int{b.scaled(10_000), b.scaled(100_000)}
	var folders [2]string
	var regulars [2][]regular
	for i, size := range sizes {
		var err error
		if folders[i], regulars[i], err = b.stock(size); err != nil {
			return err
		}
	}
	var starts, loads, lists [2]samples
	for turn := range 2 * startsPerRound * b.rounds {
		i := turn % 2
		err := b.with(siam, folders[i], func(s *subject) error {
			load, list, err := visit(s, regulars[i])
			starts[i].add(s.started.Seconds() * 1000)
			loads[i].add(load)
			lists[i].add(list)
			return errors.Join(err, s.Terminate())
		})
		if err != nil {
			return err
		}
	}
	b.compare(fmt.Sprintf("Start-up with %d stored games, against %d", sizes[1], sizes[0]), "ms", starts[1], starts[0], noise)
	b.compare("… loading a room", "ms", loads[1], loads[0], noise)
	b.compare(`… the home page with "My games"`, "ms", lists[1], lists[0], noise)
	return nil
}

// visit has some guests open a room that is not in memory, and their list of games. It returns the median milliseconds.
func visit(s *subject, regulars []regular) (load, list float64, err error) {
	var loads, lists samples
	for _, i := range rand.Perm(len(regulars))[:min(50, len(regulars))] {
		guest := s.via
		guest.Token = regulars[i].Token
		began := time.Now()
		if _, err := guest.Snapshot(regulars[i].Room); err != nil {
			return 0, 0, err
		}
		loads.add(time.Since(began).Seconds() * 1000)

		began = time.Now()
		home, err := guest.Do("GET", "/", nil)
		if err != nil {
			return 0, 0, err
		}
		lists.add(time.Since(began).Seconds() * 1000)
		if !strings.Contains(home.Body, regulars[i].Room) {
			return 0, 0, fmt.Errorf("the home page does not list the guest's latest game: %w", home)
		}
	}
	return loads.quantile(0.5), lists.quantile(0.5), nil
}

// stock returns a data folder with so many finished games, played through the
// protocol. The folder stays in the project's cache for the next run.
func (b *bench) stock(games int) (folder string, regulars []regular, err error) {
	if folder, err = tools.Cache(fmt.Sprint("archive-", games)); err != nil {
		return "", nil, err
	}
	list := filepath.Join(folder, "regulars.json")
	if data, err := os.ReadFile(list); err == nil {
		return folder, regulars, json.Unmarshal(data, &regulars)
	}
	if err := os.RemoveAll(folder); err != nil {
		return "", nil, err
	}
	regulars = make([]regular, max(1, games/gamesPerGuest))
	var played atomic.Int64
	err = b.with(siam, folder, func(s *subject) error {
		err := each(len(regulars), 200, func(i int) error {
			guest, err := s.via.Renew()
			regulars[i].Token = guest.Token
			for n := 0; n < min(games, gamesPerGuest) && err == nil; n++ {
				// This is not the measurement, so a busy machine's refusal is tried again.
				for range 5 {
					if regulars[i].Room, err = playAlone(guest); err == nil {
						break
					}
				}
				if done := played.Add(1); done%10_000 == 0 {
					b.say("archive: stored %d of %d games", done, games)
				}
			}
			return err
		})
		return errors.Join(err, s.Terminate())
	})
	if err != nil {
		return "", nil, err
	}
	data, err := json.Marshal(regulars)
	return folder, regulars, errors.Join(err, os.WriteFile(list, data, 0o600))
}

// playAlone plays both sides on one device, and returns the room.
func playAlone(guest client.Guest) (string, error) {
	id, err := guest.NewRoom(client.Object{"oneDevice": true})
	if err != nil {
		return "", err
	}
	conn, err := guest.Join(id)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	errs := []error{conn.Send(`{"type":"sit","side":"e","name":"Ada"}`), conn.Send(`{"type":"sit","side":"r","name":"Bo"}`)}
	for ply, move := range shortGame {
		errs = append(errs, conn.Send(client.Object{"type": "move", "ply": ply, "move": move}))
	}
	_, err = conn.Await("ended")
	return id, errors.Join(append(errs, err)...)
}
