package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is set by a release build, with -ldflags "-X siam/hub/cli.version=…".
var version string

func versionLine() string {
	name := version
	if info, known := debug.ReadBuildInfo(); name == "" && known {
		name = info.Main.Version
	}
	return fmt.Sprintf("siam %s %s %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
