//go:build all && linux

package party_test

import (
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"golang.org/x/net/dns/dnsmessage"
	"golang.org/x/sys/unix"

	"siam/e2e/internal/browser"
	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/wait"
)

// machine is a network namespace that lasts as long as the test. It has no way out.
type machine struct {
	t    *testing.T
	name string
}

func newMachine(t *testing.T, role string) machine {
	m := machine{t, fmt.Sprintf("siam-%s-%d", role, os.Getpid())}
	ip(t, "netns add "+m.name)
	t.Cleanup(func() { ip(t, "netns delete "+m.name) })
	m.ip("link set lo up")
	return m
}

func ip(t *testing.T, command string) {
	t.Helper()
	if out, err := exec.Command("ip", strings.Fields(command)...).CombinedOutput(); err != nil {
		t.Fatalf("ip %s (this test needs root): %v: %s", command, err, out)
	}
}

func (m machine) ip(command string) { ip(m.t, "-n "+m.name+" "+command) }

// wire joins two machines by interfaces of one name, with the addresses .1 and .2 of a network.
func (m machine) wire(other machine, adapter, network string) {
	m.ip(fmt.Sprintf("link add %s type veth peer name %[1]s netns %s", adapter, other.name))
	for i, end := range []machine{m, other} {
		end.ip(fmt.Sprintf("addr add %s.%d/24 dev %s", network, i+1, adapter))
		// An IPv6 link-local address would appear a second or two later, and on
		// any change of address Chromium drops the requests that it has under way.
		end.ip("link set " + adapter + " addrgenmode none")
		end.ip("link set " + adapter + " up")
	}
	wait.For(m.t, adapter+" to come up", func() bool {
		out, _ := exec.Command("ip", "-n", m.name, "link", "show", adapter).Output()
		return strings.Contains(string(out), "state UP")
	})
}

// siam runs the binary with no -addr, as a host does.
func (m machine) siam(args ...string) *server.Process {
	line := append([]string{"netns", "exec", m.name, client.Must(server.Binary())(m.t)}, args...)
	p := client.Must(server.Spawn(server.Command("ip", line...), server.HasSpoken))(m.t)
	m.t.Cleanup(p.Kill)
	return p
}

func (m machine) chromium() *browser.Chromium {
	path := client.Must(exec.LookPath("ip"))(m.t)
	return browser.Launch(m.t, chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
		cmd.Path, cmd.Args = path, append([]string{"ip", "netns", "exec", m.name}, cmd.Args...)
		cmd.SysProcAttr = &unix.SysProcAttr{Pdeathsig: unix.SIGKILL}
	}))
}

// listen opens a UDP socket at one of the machine's addresses.
func (m machine) listen(addr string) net.PacketConn {
	// The thread comes back from the namespace and is unlocked. If it ended instead,
	// every server and browser that it had started would get its Pdeathsig.
	runtime.LockOSThread()
	home, there := m.open("/proc/thread-self/ns/net"), m.open("/run/netns/"+m.name)
	client.Check(m.t, unix.Setns(there, unix.CLONE_NEWNET))
	conn, err := net.ListenPacket("udp4", addr+":0")
	client.Check(m.t, unix.Setns(home, unix.CLONE_NEWNET))
	runtime.UnlockOSThread()
	client.Check(m.t, err)
	m.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func (m machine) open(namespace string) (descriptor int) {
	file := client.Must(os.Open(namespace))(m.t)
	m.t.Cleanup(func() { _ = file.Close() })
	return int(file.Fd())
}

// askForSiam asks the socket's network who siam.local is.
func askForSiam(t *testing.T, conn net.PacketConn) {
	question := dnsmessage.Message{Questions: []dnsmessage.Question{
		{Name: dnsmessage.MustNewName("siam.local."), Type: dnsmessage.TypeA, Class: dnsmessage.ClassINET}}}
	client.Must(conn.WriteTo(client.Must(question.Pack())(t), &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}))(t)
}

// answer returns the address in an mDNS answer, or "" if none has come.
func answer(t *testing.T, conn net.PacketConn, patience time.Duration) string {
	client.Check(t, conn.SetReadDeadline(time.Now().Add(patience)))
	packet := make([]byte, 1500)
	n, _, err := conn.ReadFrom(packet)
	if err != nil {
		return ""
	}
	var message dnsmessage.Message
	client.Check(t, message.Unpack(packet[:n]))
	return netip.AddrFrom4(message.Answers[0].Body.(*dnsmessage.AResource).A).String()
}
