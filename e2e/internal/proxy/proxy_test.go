package proxy

import (
	"io"
	"net"
	"testing"
)

func TestFaults(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	p := Start(t, listener.Addr().String())

	// Each case sends "ab" and then "cd" after its fault, and names what arrives.
	for name, c := range map[string]struct {
		before, after func()
		want          string
	}{
		"a stall that heals":  {func() { p.Stall(ToServer) }, p.Heal, "abcd"},
		"a stall that is cut": {func() { p.Stall(Both) }, p.Cut, "ab"},
		"a black hole":        {p.BlackHole, p.Cut, "ab"},
		"a filter":            {func() { p.Filter(func(Direction, []byte) bool { return false }) }, func() {}, "ab"},
	} {
		p.Heal()
		client, err := net.Dial("tcp", p.Addr)
		if err != nil {
			t.Fatal(err)
		}
		server, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(client, "ab")
		first := make([]byte, 2)
		_, _ = io.ReadFull(server, first)
		c.before()
		_, _ = io.WriteString(client, "cd")
		_ = client.Close()
		c.after()
		rest, _ := io.ReadAll(server)
		_ = server.Close()
		if got := string(first) + string(rest); got != c.want {
			t.Errorf("%s lets %q through, want %q", name, got, c.want)
		}
	}
}
