//go:build unix

package daemon

import (
	"math"
	"syscall"
)

// maxOpenFiles returns the process's limit, which Go has raised as far as it may.
func maxOpenFiles() int {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
