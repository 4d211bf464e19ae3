package desktop

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// DoubleClicked reports whether the program has no arguments and a console of its own, with no shell in it.
func DoubleClicked() bool {
	var ids [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	count, _, _ := list.Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)))
	return len(os.Args) == 1 && count == 1 && isConsole(os.Stdout)
}

func hasWindow() bool { return isConsole(os.Stdin) }

func isConsole(file *os.File) bool {
	var mode uint32
	return windows.GetConsoleMode(windows.Handle(file.Fd()), &mode) == nil
}
