package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"siam/hub/internal/store"
	"siam/hub/internal/wire"
)

// lastPartyFile is where, in the data folder, `siam party` notes what it hosts.
const lastPartyFile = "last-party.json"

// lastParty is the party to resume. Its guests' pages reconnect only to the same port.
type lastParty struct {
	ID   string `json:"id"`
	Port uint16 `json:"port"`
}

func readLastParty(dir string) (lastParty, error) {
	var last lastParty
	path := filepath.Join(dir, lastPartyFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return last, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &last)
	}
	if err != nil {
		return last, fmt.Errorf("cannot tell from %s which party to resume (-new starts over): %w", path, err)
	}
	return last, nil
}

// save replaces the note in one step, so that a crash leaves the old one or the new.
func (l lastParty) save(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, lastPartyFile+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(wire.Encode(l))
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	defer store.SyncFolder(dir)
	return os.Rename(draft.Name(), filepath.Join(dir, lastPartyFile))
}

// portsToTry is how far past a taken port a party looks for a free one.
const portsToTry = 20

// listenForParty listens exactly where -addr says, if it names a port.
// Otherwise it takes the last party's port, or failing that the first free one
// from the default.
func listenForParty(flags *flag.FlagSet, addr string, lastPort uint16) (net.Listener, error) {
	given := false
	flags.Visit(func(f *flag.Flag) { given = given || f.Name == "addr" })
	host, portText, _ := net.SplitHostPort(addr) // listen words the error
	port, err := strconv.Atoi(portText)
	if err != nil || given && port != 0 {
		return listen(addr, "-addr")
	}
	var ports []int
	if lastPort != 0 {
		ports = append(ports, int(lastPort))
	}
	for next := port; !given && next < port+portsToTry; next++ {
		ports = append(ports, next)
	}
	for _, port := range ports {
		if listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port))); err == nil {
			return listener, nil
		}
	}
	return listen(addr, "-addr")
}
