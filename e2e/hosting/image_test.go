//go:build all && linux

package hosting

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"siam/e2e/internal/client"
	"siam/e2e/internal/server"
	"siam/e2e/internal/tools"
)

// builder runs buildah on a store of its own, and pulls nothing.
type builder struct {
	t   *testing.T
	dir string
}

func (b builder) buildah(args ...string) string {
	b.t.Helper()
	cmd := exec.Command("buildah", append([]string{"--root", b.dir + "/root", "--runroot", b.dir + "/run", "--storage-driver", "vfs"}, args...)...)
	cmd.Env = append(os.Environ(), "BUILDAH_ISOLATION=chroot")
	return output(b.t, cmd)
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// makeBase stands in for the Go image: a shell and certificates. It returns the
// arguments that mount the local toolchain and its caches into a build.
func (b builder) makeBase(name string) (mounts []string) {
	container := b.buildah("from", "scratch")
	root := b.buildah("mount", container)
	files := []string{"/bin/sh", "/bin/mkdir", "/etc/ssl/certs/ca-certificates.crt"}
	files = append(files, regexp.MustCompile(`/lib\S+`).FindAllString(output(b.t, exec.Command("ldd", files[:2]...)), -1)...)
	output(b.t, exec.Command("cp", append([]string{"--force", "--dereference", "--parents", "--target-directory", root}, files...)...))
	client.Check(b.t, os.Mkdir(root+"/tmp", 0o777))
	b.buildah("config", "--env", "PATH=/goroot/bin:/bin", "--env", "GOMODCACHE=/gomodcache", "--env", "GOCACHE=/gocache",
		"--env", "GOPROXY=off", "--env", "GOTOOLCHAIN=local", container)
	b.buildah("commit", container, name)
	for _, variable := range []string{"GOROOT", "GOMODCACHE", "GOCACHE"} {
		mounts = append(mounts, "--volume", output(b.t, exec.Command("go", "env", variable))+":/"+strings.ToLower(variable))
	}
	return mounts
}

func TestTheImageServesAGameAsItsOwnUserAcrossARestart(t *testing.T) {
	t.Parallel()
	source, b := client.Must(tools.Root())(t), builder{t, t.TempDir()}
	download := exec.Command("go", "mod", "download")
	download.Dir = source
	output(t, download)
	base := regexp.MustCompile(`golang:\S+`).Find(client.Must(os.ReadFile(filepath.Join(source, "Dockerfile")))(t))
	mounts := b.makeBase("docker.io/library/" + string(base))
	b.buildah(append(append([]string{"build", "--pull-never", "--format", "docker", "--tag", "siam"}, mounts...), source)...)

	var image struct {
		Docker struct {
			Config struct {
				User            string
				Env, Entrypoint []string
				Healthcheck     struct{ Test []string }
			}
		}
	}
	client.Check(t, json.Unmarshal([]byte(b.buildah("inspect", "--type", "image", "siam")), &image))
	config, root, addr := image.Docker.Config, b.buildah("mount", b.buildah("from", "--pull-never", "siam")), server.Addr(t)
	var user syscall.Credential
	if _, err := fmt.Sscanf(config.User, "%d:%d", &user.Uid, &user.Gid); err != nil || user.Uid == 0 {
		t.Fatalf("the image's user is %q", config.User)
	}
	if stored := client.Must(os.ReadDir(root + "/data"))(t); len(stored) > 0 {
		t.Fatalf("/data holds %v", stored)
	}
	inImage := func(line []string) *exec.Cmd {
		cmd := server.Command("/usr/local/bin/"+line[0], line[1:]...)
		cmd.Dir, cmd.Env = "/", append(config.Env, "SIAM_ADDR="+addr)
		cmd.SysProcAttr.Chroot, cmd.SysProcAttr.Credential = root, &user
		return cmd
	}

	first := server.Daemon(t, inImage(config.Entrypoint), addr)
	table := client.NewTable(t, "http://"+addr, nil)
	end := table.Finish(1)
	output(t, inImage(config.Healthcheck.Test[1:]))
	client.Check(t, first.Terminate())
	server.Daemon(t, inImage(config.Entrypoint), addr)
	if stored := client.Must(table.Guests[0].Snapshot(table.ID))(t); stored.Field("position") != end.Position.String() {
		t.Errorf("the game is now at %s, want %s", stored.Field("position"), end.Position)
	}
	t.Logf("the image's binary has %d bytes", client.Must(os.Stat(root+"/usr/local/bin/siam"))(t).Size())
}
