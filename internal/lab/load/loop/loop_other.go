//go:build !linux

package loop

import (
	"github.com/snakewire/snakewire/internal/client"
)

// A Loop needs epoll, so on this system it leaves everything to Go.
type Loop struct{ client.GoRuntime }

// Start returns a loop.
func Start() (*Loop, error) { return new(Loop), nil }

// Close does nothing.
func (*Loop) Close() {}
