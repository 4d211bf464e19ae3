package cores

import (
	"runtime"
	"testing"
)

func TestSpareThreadsAreAddedOnlyToAWholeMachine(t *testing.T) {
	defer func(was int) {
		count = was
		runtime.GOMAXPROCS(was)
	}(count)
	machine := runtime.NumCPU()
	for name, test := range map[string]struct {
		cores   int
		setting string
		want    int
	}{
		"the whole machine": {machine, "", machine + 2},
		"another quota":     {machine + 1, "", machine + 1},
		"a setting":         {machine, "2", machine},
	} {
		t.Setenv("GOMAXPROCS", test.setting)
		count = test.cores
		runtime.GOMAXPROCS(count)
		AddSpareThreads()
		AddSpareThreads()
		if threads := runtime.GOMAXPROCS(0); threads != test.want || Count() != test.cores {
			t.Errorf("with %s: %d threads on %d cores, want %d on %d", name, threads, Count(), test.want, test.cores)
		}
	}
}
