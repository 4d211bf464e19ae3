//go:build !linux

package server

import "os/exec"

func dieWithParent(*exec.Cmd) {}
