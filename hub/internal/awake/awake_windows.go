package awake

import (
	"context"
	"errors"
	"runtime"

	"golang.org/x/sys/windows"
)

// The flags of SetThreadExecutionState.
const (
	esSystemRequired = 0x00000001
	esContinuous     = 0x80000000
)

// keep gives the request a thread of its own, since Windows holds it for as
// long as the thread that made it lives.
func keep(context.Context) (release func(), err error) {
	setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	if err := setState.Find(); err != nil {
		return nil, err
	}
	granted, stop, stopped := make(chan bool), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		previous, _, _ := setState.Call(esContinuous | esSystemRequired)
		granted <- previous != 0
		<-stop
		_, _, _ = setState.Call(esContinuous)
	}()
	release = func() {
		close(stop)
		<-stopped
	}
	if !<-granted {
		release()
		return nil, errors.New("SetThreadExecutionState failed")
	}
	return release, nil
}
